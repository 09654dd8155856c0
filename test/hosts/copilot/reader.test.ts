import { expect, test } from 'vitest';
import { transcripts } from '../../../src/hosts/copilot/transcripts.ts';
import { copilotSession } from '../../support/copilot-session.ts';
import { recorded, translator } from '../translate.ts';

const eventsOf = translator(transcripts);
const wordsOf = (session) => eventsOf(session, 'user').map(({ form, text }) => `${form}: ${text}`);
const begun = () => copilotSession().prompt('Go.');

test('reads a session of the real client', () => {
  const session = recorded('copilot/prompt-mode-1.0.102.jsonl');
  expect(wordsOf(session)).toHaveLength(3);
  expect(eventsOf(session, 'turnEnd')).toHaveLength(3);
  expect(eventsOf(session, 'compaction')).toHaveLength(2);
  expect(eventsOf(session, 'read')).toMatchObject([{ path: '/home/dev/shop/docs/spec.md' }]);
  expect(eventsOf(session, 'write')).toMatchObject([{ change: 'created' }, { change: 'edited', range: [1, 1] }]);
  expect(eventsOf(session, 'result')).toContainEqual(
    expect.objectContaining({ exitCode: 1, output: 'FAIL discount: expected 9, got 10' }),
  );
});

test("only a person's messages are the user's words", () => {
  const session = begun()
    .prompt('Use cents.', { delivery: 'steering' })
    .prompt('How to make a PDF', { source: 'skill-pdf' })
    .prompt('Keep going', { isAutopilotContinuation: true })
    .tool('ask_user', { question: 'Which?' }, 'User selected: The second')
    .tool('ask_user', { question: 'And?' }, 'The user is not available to respond and will review your work later.')
    .failed('bash', { command: 'git push' }, 'The user rejected this tool call. User feedback: Not yet', 'rejected');
  expect(wordsOf(session)).toEqual(['prompt: Go.', 'queued: Use cents.', 'answer: The second', 'refusal: Not yet']);
  expect(eventsOf(session, 'turn', 'refused').map(({ kind }) => kind)).toEqual(['turn', 'refused']);
});

test('a turn ends with a reply or an abort, not with each request', () => {
  const session = begun().bash('ls').reply('Done.').prompt('More.').bash('ls').interrupt();
  expect(eventsOf(session, 'turnEnd').map(({ interrupted }) => interrupted)).toEqual([false, true]);
});

test("a subagent's work counts, and its words, reads, todos and compactions do not", () => {
  const session = begun().subagent('Fix it', 'Fixed.', (agent) =>
    agent.read('a.js').edit('a.js').todos({ Look: 'pending' }).compaction(),
  );
  expect(eventsOf(session).map(({ kind }) => kind)).toEqual(['place', 'turn', 'user', 'subagent', 'write', 'result']);
});

test.each([
  [
    'is read to its end',
    (s) => s.tool('read_bash', { shellId: 'b1' }, 'boom\n<shellId: b1 completed with exit code 3>'),
    { exitCode: 3, output: 'boom' },
  ],
  ['is stopped', (s) => s.tool('stop_bash', { shellId: 'b1' }, '<command with id: b1 stopped>'), { cutShort: true }],
  [
    'ends unread',
    (s) => s.add('system.notification', { kind: { type: 'shell_completed', shellId: 'b1', exitCode: 2 } }).reply('Hm.'),
    { exitCode: 2 },
  ],
  ['dies with the client', (s) => s.add('session.shutdown'), { cutShort: true }],
])('a background shell that %s', (_, end, result) => {
  const session = begun()
    .background('npm test')
    .tool('read_bash', { shellId: 'b1' }, '<command with shellId: b1 is still running after 5 seconds.>');
  const [command, ...rest] = eventsOf(end(session), 'command', 'background', 'result');
  expect(rest).toMatchObject([
    { kind: 'background', jobId: 'b1' },
    { callId: command.callId, ...result },
  ]);
});

test('a background subagent ends with its notice', () => {
  const session = begun().tool('task', { description: 'Review' }, 'Agent started in background with agent_id: a1. You');
  expect(eventsOf(session, 'result')).toEqual([]);
  session.add('system.notification', { kind: { type: 'agent_completed', agentId: 'a1', status: 'failed' } });
  expect(eventsOf(session, 'result')).toMatchObject([{ exitCode: 1 }]);
});

test('a failed edit did not happen, but the first half of a patch did', () => {
  const fileEdits = [{ path: '/home/dev/shop/old.js', kind: 'delete' }];
  const session = begun()
    .failed('edit', { path: 'a.js' }, 'No match found')
    .failed('apply_patch', '*** Begin Patch', 'No match found', 'failure', { fileEdits });
  expect(eventsOf(session, 'write')).toMatchObject([{ path: '/home/dev/shop/old.js', change: 'deleted' }]);
});

test('without a list of edits, a patch is known by its diff', () => {
  const detailedContent =
    'index 0..0\n--- a/dev/null\n+++ b/p/new.js\n@@ -1,0 +1 @@\n+x\nindex 0..0\n--- a/p/a.js\n+++ b/p/a.js\n';
  const session = begun().tool('apply_patch', '*** Begin Patch', '', { result: { detailedContent } });
  expect(eventsOf(session, 'write').map(({ path, change }) => [path, change])).toEqual([
    ['/p/new.js', 'created'],
    ['/p/a.js', 'edited'],
  ]);
});

test('an open range ends where the result does, and a folder is no file', () => {
  const session = begun()
    .tool('view', { path: 'a.js', view_range: [7, -1] }, 'x\ny\n')
    .tool('view', { path: 'docs' }, '', { result: { content: 'a.md', detailedContent: '\n--- a/dev/null\n' } });
  expect(eventsOf(session, 'read')).toMatchObject([{ range: [7, 8] }]);
});

test('names an MCP call by its server and tool', () => {
  const session = begun();
  session.call('tracker-create_ticket', { title: 'T' }, { mcpServerName: 'tracker', mcpToolName: 'create_ticket' });
  expect(eventsOf(session, 'mcp')).toMatchObject([{ server: 'tracker', tool: 'create_ticket', input: { title: 'T' } }]);
});

test("an approved plan is the session's plan file", () => {
  const path = '/home/dev/.copilot/session-state/1/plan.md';
  const session = begun().add('session.mode_changed', { newMode: 'plan' }).write(path);
  session.tool('exit_plan_mode', {}, 'Plan approved! Exited plan mode.');
  expect(eventsOf(session, 'planMode', 'plan')).toMatchObject([{ on: true }, { approved: true, path }]);
});

test.each([
  ["update todos set status='done' where id in ('a', 'b')", "It's; one:done Two:done"],
  [
    "UPDATE todos SET status = 'in_progress', updated_at = datetime('now') WHERE id = 'b';",
    "It's; one:open Two:active",
  ],
  ["UPDATE todos SET status = CASE id WHEN 'a' THEN 'done' ELSE status END", "It's; one:done Two:open"],
  ["UPDATE todos SET status = 'done' WHERE status != 'done' AND id NOT IN ('a')", "It's; one:open Two:done"],
  ["-- tidy\nDELETE FROM todos WHERE id = 'a' OR id = 'z'", 'Two:open'],
  ["INSERT OR IGNORE INTO todos (id, title, status) VALUES ('b', 'Two', 'done')", "It's; one:open Two:open"],
  ["INSERT OR REPLACE INTO todos (id, title, status) VALUES ('b', 'Three', 'done')", "It's; one:open Three:done"],
  [
    "INSERT INTO todos (id, title) VALUES ('b', 'x') ON CONFLICT(id) DO UPDATE SET status = 'done'",
    "It's; one:open Two:done",
  ],
  ["SELECT * FROM todos; UPDATE todos_old SET status = 'done'", "It's; one:open Two:open"],
  ["UPDATE todos SET status = 'done' WHERE id = 'b' AND length(title) > 2", "It's; one:open"],
])('todos after %s', (query, expected) => {
  const session = begun().sql(
    "INSERT INTO todos (id, title, description) VALUES ('a', 'It''s; one', 'x (y)'), ('b', 'Two', NULL)",
  );
  session.failed('sql', { query: 'DELETE FROM todos' }, 'locked').sql(query);
  const { items } = eventsOf(session, 'todos').at(-1);
  expect(items.map(({ title, status }) => `${title}:${status}`).join(' ')).toBe(expected);
});
