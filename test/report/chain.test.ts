import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudeSession } from '../support/claude-session.ts';
import { configuredBox } from '../support/user-commands.ts';

test('after a handoff the report covers both sessions', () => {
  const box = configuredBox();
  box.session.prompt('Add refunds').write('refunds.ts').todos({ 'Export column': 'pending' }).reply('Half done.');
  box.run(['handoff', '--transcript', box.saveTranscript()]);
  const next = claudeSession({ folder: box.project, sessionId: '7d1c5a52-90be-4c1e-8a55-3f0d2b6e41aa' });
  const transcript = join(box.folder, `${next.sessionId}.jsonl`);
  box.fire({
    hook_event_name: 'SessionStart',
    source: 'clear',
    session_id: next.sessionId,
    transcript_path: transcript,
  });
  box.write(transcript, String(next.prompt('Add a receipt for each refund').write('receipts.ts').reply('Done.')));
  const report = box.run(['report', '--transcript', transcript]).stdout;
  expect(report).toMatch(/^\*\*Work remains: 2 files changed, 1 task open\./);
  expect(report).toMatch(/- Add refunds\n- Add a receipt[\s\S]+transcripts of 2 sessions in Claude Code/);
});
