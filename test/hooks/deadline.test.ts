import { expect, test } from 'vitest';
import { scene } from '../support/scene.ts';
import { CUE, whileReading } from '../support/while-reading.ts';

// A hook reads for about ten seconds, and has some more in which to answer.
const JUMP_TO_ELEVEN_SECONDS = 'process.uptime = () => 11; performance.now = () => 11_000;';

test('a hook that runs out of time to read gives a partial brief, and the next hook reads the rest', () => {
  const it = scene();
  it.session.prompt('Add refunds.').bash('cat build.log', CUE);
  // The clock is looked at between chunks, so there must be several.
  for (let count = 0; count < 40; count++) it.session.bash('cat build.log', 'compiled\n'.repeat(5000));
  it.session.reply('Done.').prompt('Now update the guide.');
  it.save();

  const afterCompaction = { hook_event_name: 'SessionStart', source: 'compact' };
  const partial = it.hook(afterCompaction, whileReading(it.box, JUMP_TO_ELEVEN_SECONDS)).context;
  expect(partial).toContain('Add refunds.');
  expect(partial).toContain('no time to read the transcript to its end');
  expect(partial).not.toContain('Now update the guide.');

  it.session.compaction();
  const whole = it.compact();
  expect(whole).toContain('Add refunds.');
  expect(whole).toContain('Now update the guide.');
  expect(whole).not.toContain('no time to read');
});
