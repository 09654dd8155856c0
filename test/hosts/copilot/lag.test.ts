import { join } from 'node:path';
import { expect, test } from 'vitest';
import { untilWritten } from '../../../src/hooks/lag.ts';
import { hooks } from '../../../src/hosts/copilot/hooks.ts';
import { SYSTEM_CLOCK } from '../../../src/runtime/clock.ts';
import { sandbox } from '../../support/sandbox.ts';

test('a hook waits for the batch that the client has yet to write, but not for ever', async () => {
  const box = sandbox();
  const transcriptPath = join(box.home, 'events.jsonl');
  const callNow = () =>
    hooks.decode({ sessionId: 's', cwd: box.project, trigger: 'auto', transcriptPath, timestamp: Date.now() }, box.env);
  await untilWritten(callNow(), SYSTEM_CLOCK);
  setTimeout(() => box.write(transcriptPath, 'written late'), 50);
  await untilWritten(callNow(), SYSTEM_CLOCK);
  expect(box.read(transcriptPath)).toBe('written late');
});
