import { expect, test } from 'vitest';
import { opencodeSession } from '../support/opencode-session.ts';
import { sandbox } from '../support/sandbox.ts';

test("OpenCode's log masks a value that a later hook's messages, or a subagent's, repeat", () => {
  const box = sandbox();
  const options = { generation: 2, folder: box.project, start: Date.now() - 3_600_000 };
  const [session, helper] = [opencodeSession(options), opencodeSession(options)];
  const save = (messages, agentId) =>
    box.hook('opencode', { event: 'save', sessionId: session.sessionId, agentId, folder: box.project, messages });
  save(session.prompt('The mail password is otter58-Blue').reply('Noted.').messages);
  const sent = session.messages.length;
  save(
    session
      .prompt('Go on.')
      .bash('./door otter58-Blue', 'took otter58-Blue')
      .reply('Done.')
      .messages.slice(sent - 1),
  );
  save(helper.prompt('Try otter58-Blue').reply('Done.').messages, 'ses_helper');

  const stored = box
    .storedFiles()
    .map((path) => box.read(path))
    .join();
  expect(stored).toContain('took [redacted]');
  expect(stored).toContain('Try [redacted]');
  expect(stored).not.toContain('otter58');
});
