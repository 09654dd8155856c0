import { expect, test } from 'vitest';
import { claudeSession } from '../../support/claude-session.ts';
import { eventsOf, kindsOf } from './read.ts';

const push = { command: 'git push' };
const rejected = "The user doesn't want to proceed with this tool use.";

test.each([
  ['success', (s) => s.bash('ls', 'a'), { output: 'a', exitCode: 0, cutShort: false }],
  ['failure', (s) => s.bash('ls', 'no', 2), { output: 'no', exitCode: 2, cutShort: false }],
  ['a kill', (s) => s.bash('npm test', '40 passed', 143), { cutShort: true }],
  [
    'an excused status',
    (s) => s.tool('Bash', push, '', { stdout: '', returnCodeInterpretation: 'No matches' }),
    { exitCode: 1 },
  ],
  [
    'a large output',
    (s) => s.tool('Bash', push, '<persisted-output>', { stdout: 'a', persistedOutputPath: '/o' }),
    { output: '<persisted-output>' },
  ],
  ['a refusal', (s) => s.refused('Bash', push), { kind: 'refused' }],
  ["a hook's denial", (s) => s.failed('Bash', push, 'Not on main.'), { kind: 'refused' }],
  [
    'Esc',
    (s) => s.failed('Bash', push, rejected, { toolDenialKind: 'user-rejected', toolCallEnded: 'stopped_during_run' }),
    { cutShort: true },
  ],
  [
    'Esc or a refusal',
    (s) => s.failed('Bash', push, rejected, { toolUseResult: 'User rejected tool use' }),
    { cutShort: true },
  ],
])('a command ends in %s', (_, run, ending) => {
  const [command, ...rest] = eventsOf(run(claudeSession()), 'command', 'result', 'refused');
  expect(rest).toMatchObject([{ ...ending, callId: command.callId, at: command.at + 1000 }]);
});

test("the user's own command has no exit code", () => {
  const session = claudeSession().user('<bash-input>git push</bash-input>');
  const [command, result] = eventsOf(session.user('<bash-stdout>a -&gt; b</bash-stdout>'), 'command', 'result', 'user');
  expect(command).toMatchObject({ line: 'git push', byUser: true });
  expect(result).toEqual({ kind: 'result', callId: command.callId, output: 'a -> b', at: command.at + 1000 });
});

test.each([
  ['a notification', (s) => s.finish('b1', 3), { exitCode: 3, output: '' }],
  ['a stop', (s) => s.tool('TaskStop', { task_id: 'b1' }, 'Stopped.').finish('b1', 0), { cutShort: true }],
  [
    'BashOutput',
    (s) =>
      s.tool('BashOutput', { bash_id: 'b1' }, '<status>failed</status><exit_code>2</exit_code><stdout>no</stdout>'),
    { exitCode: 2, output: 'no' },
  ],
  [
    'TaskOutput',
    (s) => {
      const id = s
        .tool('TaskOutput', { task_id: 'b1' }, '', { task: { status: 'running' } })
        .call('TaskOutput', { task_id: 'b1' });
      return s.finish().result(id, '', { task: { status: 'completed', output: '4 passed', exitCode: 0 } });
    },
    { exitCode: 0, output: '4 passed' },
  ],
])('a background command ends once, by %s', (_, end, ending) => {
  const events = eventsOf(end(claudeSession().background('npm test')));
  const { callId } = events.find(({ kind }) => kind === 'command');
  expect(events.filter((event) => event.callId === callId)).toMatchObject([
    { kind: 'command' },
    { kind: 'background', jobId: 'b1', outputPath: '/tmp/tasks/b1.output' },
    { kind: 'result', ...ending },
  ]);
});

test('a command that timed out into the background has not ended, even where only the text says so', () => {
  const text = 'Command did not complete within its 1s timeout and was moved to the background (ID: b7).';
  expect(kindsOf(claudeSession().tool('Bash', push, text), 'background', 'result')).toEqual(['background']);
});

test('subagents end with their reports', () => {
  const session = claudeSession().subagent('Audit', 'Clean.').subagent('Map', undefined, 'a2').finish('a2', 'a &lt; b');
  expect(eventsOf(session, 'subagent', 'background', 'result')).toMatchObject([
    { purpose: 'Audit' },
    { output: 'Clean.' },
    { purpose: 'Map' },
    { jobId: 'a2' },
    { output: 'a < b' },
  ]);
});

test.each([
  ['sidechain', (session, record) => session.records.push(record)],
  ['progress', (session, message) => session.add({ type: 'progress', data: { type: 'agent_progress', message } })],
])('of %s records in the main file only the work counts', (_, embed) => {
  const child = claudeSession({ agentId: 'a1' }).prompt('Test it.').read('a.ts').edit('a.ts').bash('ls').reply('Done.');
  const session = claudeSession().prompt('Go.');
  for (const record of child.records) embed(session, record);
  expect(kindsOf(session)).toEqual(['place', 'turn', 'user', 'write', 'command', 'result']);
  expect(kindsOf(child, 'user', 'read', 'reply')).toEqual(['user', 'read', 'reply']);
});

test('reads have a range only when partial', () => {
  const session = claudeSession().read('a.ts', 'a\nb\nc').read('a.ts', 'a\nb\nc', [2, 3]);
  session.tool('Read', { file_path: 'b.ts', offset: 5, limit: 10 }, '5\te');
  expect(eventsOf(session, 'read').map(({ range, text }) => [range, text])).toEqual([
    [undefined, 'a\nb\nc'],
    [[2, 3], 'b\nc'],
    [[5, 14], undefined],
  ]);
});

test('a mentioned file is a read, and one restored after a compaction is not', () => {
  const session = claudeSession().prompt('See @a.md').attachment({ type: 'file', filename: '/a.md' });
  session.compaction().attachment({ type: 'file', filename: '/b.md' });
  expect(eventsOf(session, 'read')).toMatchObject([{ path: '/a.md' }]);
});

test('changes carry their lines and the new text, and failed or refused ones did not happen', () => {
  const session = claudeSession().write('/a.ts', 'a').edit('/b.ts', 'b', '$&\nx', 'a\nb\nc');
  session.tool('NotebookEdit', { notebook_path: '/n.ipynb' }, '', { updated_file: '{}', error: '' });
  session.tool('MultiEdit', { file_path: '/m.ts' }, 'Applied 2 edits');
  session.failed('Edit', { file_path: '/c.ts' }, '<tool_use_error>Not found</tool_use_error>');
  expect(eventsOf(session.refused('Write', { file_path: '/d.ts' }), 'write')).toMatchObject([
    { path: '/a.ts', change: 'created', text: 'a' },
    { path: '/b.ts', change: 'edited', range: [2, 3], text: 'a\n$&\nx\nc' },
    { path: '/n.ipynb', text: '{}' },
    { path: '/m.ts', change: 'edited' },
  ]);
});

test('Windows paths and PowerShell', () => {
  const session = claudeSession({ folder: 'd:\\shop' })
    .edit('D:\\shop\\a.ts')
    .tool('PowerShell', { command: 'ls' }, '');
  expect(eventsOf(session, 'write', 'command')).toMatchObject([
    { path: 'D:/shop/a.ts' },
    { folder: 'D:/shop', dialect: 'powershell' },
  ]);
});

test('an MCP call names its server and tool, and an error fails it', () => {
  expect(
    eventsOf(claudeSession().failed('mcp__my_hub__add_issue', { title: 'A' }, '403'), 'mcp', 'result'),
  ).toMatchObject([
    { server: 'my_hub', tool: 'add_issue', input: { title: 'A' } },
    { exitCode: 1, output: '403' },
  ]);
});

test('both kinds of task tool give whole lists', () => {
  const session = claudeSession().todos({ A: 'completed', B: 'in_progress' });
  session
    .tool('TaskCreate', {}, '', { task: { id: '1', subject: 'C' } })
    .tool('TaskCreate', {}, '', { task: { id: '2', subject: 'D' } });
  session.tool('TaskUpdate', {}, '', { success: true, taskId: '1', statusChange: { to: 'completed' } });
  session.tool('TaskUpdate', { subject: 'E' }, '', { success: true, taskId: '1' });
  session.tool('TaskUpdate', { subject: 'F' }, '', { success: false, taskId: '2' });
  expect(
    eventsOf(session, 'todos').map(({ items }) => items.map(({ title, status }) => `${title} ${status}`).join()),
  ).toEqual(['A done,B active', 'C open', 'C open,D open', 'C done,D open', 'E done,D open']);
});
