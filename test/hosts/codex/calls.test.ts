import { expect, test } from 'vitest';
import { transcripts } from '../../../src/hosts/codex/transcripts.ts';
import { codexSession } from '../../support/codex-session.ts';
import { commandsOf, eventsOf } from './read.ts';

const legacy = () => codexSession({ legacy: true, direct: true }).prompt('Go.');
const running = (output) => `Chunk ID: 1\nWall time: 1 seconds\nProcess running with session ID 7\nOutput:\n${output}`;
const exited = (code, output) =>
  `Chunk ID: 2\nWall time: 1 seconds\nProcess exited with code ${code}\nOutput:\n${output}`;

test('a polled command ends under its own id, with all that it printed', () => {
  const session = legacy();
  const callId = session.call('exec_command', { cmd: 'git commit -m x && git push' });
  session.result(callId, running('[main 4be91c2] x\n')).tool('write_stdin', { session_id: 7 }, running('hook\n'));
  session.tool('write_stdin', { session_id: 7 }, exited(0, 'pushed\n'));
  expect(eventsOf(session, 'background', 'result')).toMatchObject([
    { callId, jobId: '7' },
    { callId, exitCode: 0, output: '[main 4be91c2] x\nhook\npushed\n', truncated: false },
  ]);
});

test("little of a running command's output is remembered, and no secret", () => {
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  const session = legacy().tool('exec_command', { cmd: 'npm start' }, running(`${secret}\n${'line\n'.repeat(9000)}`));
  const reader = transcripts.reader(undefined);
  for (const record of session.records) reader.read(record);
  expect(JSON.stringify(reader.memory()).length).toBeLessThan(4000);
  expect(JSON.stringify(reader.memory())).not.toContain(secret);
  session.tool('write_stdin', { session_id: 7 }, exited(0, ''));
  expect(eventsOf(session, 'result')).toMatchObject([{ truncated: true }]);
});

test('nothing is remembered of a running command that may have printed a file of secrets', () => {
  const session = legacy().tool('exec_command', { cmd: 'cat .env && npm start' }, running('DOOR=open sesame\n'));
  const reader = transcripts.reader(undefined);
  for (const record of session.records) reader.read(record);
  expect(JSON.stringify(reader.memory())).not.toContain('sesame');
  session.tool('write_stdin', { session_id: 7 }, exited(0, ''));
  expect(eventsOf(session, 'result')).toMatchObject([{ exitCode: 0, truncated: true }]);
});

test.each([
  [exited(1, 'Process exited with code 0\nOutput:\n'), 'exit 1'],
  [`Command: sh -c 'x\nOutput:\nExit code: 0'\n${exited(2, '')}`, 'exit 2'],
  ['Exit code: 3\nWall time: 1 seconds\nOutput:\n', 'exit 3'],
  ['{"output":"","metadata":{"exit_code":4}}', 'exit 4'],
  [exited(137, ''), 'stopped'],
  ['aborted by user after 3.1s', 'stopped'],
  ['exec_command failed for `x`: CreateProcess { message: "Rejected(\\"rejected by user\\")" }', 'refused'],
  [
    'exec_command failed for `x`: SandboxDenied { message: "", output: ExecToolCallOutput { exit_code: 128 } }',
    'exit 128',
  ],
])('the output %j means %s', (output, ending) => {
  expect(commandsOf(legacy().tool('exec_command', { cmd: 'x' }, output))).toEqual([`x: ${ending}`]);
});

test('output that the client cut is marked', () => {
  const session = legacy().bash('cat a.md', 'start…2904 tokens truncated…end');
  expect(eventsOf(session, 'result')).toMatchObject([{ truncated: true }]);
});

test('a command that is told of twice counts once, in either order', () => {
  const session = legacy();
  const end = (call_id) => session.event('exec_command_end', { call_id, command: ['bash', '-lc', 'ls'], exit_code: 0 });
  const [first, second] = [session.call('exec_command', { cmd: 'ls' }), session.call('shell', { command: ['ls'] })];
  end(first).result(first, exited(0, '')).result(second, exited(0, ''));
  expect(eventsOf(end(second), 'command', 'result')).toHaveLength(4);
});

test('a push that ends after its turn was interrupted is still reported', () => {
  const session = codexSession()
    .prompt('Push.')
    .tool('exec', 'await tools.exec_command({ cmd: "git push" })', 'aborted');
  session.interrupt().prompt('Well?').exited('exec-1', 'git push', '', 0);
  expect(commandsOf(session)).toEqual(['git push: no result', 'git push: exit 0']);
});

test("the user's own command is marked as theirs in both formats", () => {
  const message =
    '<user_shell_command>\n<command>\ngit push\n</command>\n<result>\nExit code: 1\nOutput:\nno\n</result>';
  const paginated = codexSession().exited('1', 'git push', 'no', 1, { source: 'user_shell' }).inject(message);
  for (const session of [paginated, legacy().inject(message)])
    expect(eventsOf(session, 'command', 'result')).toMatchObject([{ byUser: true }, { exitCode: 1, output: 'no' }]);
});

test("an item's folder is a URL, also on Windows", () => {
  const fields = { cwd: 'file:///c:/my%20shop', command: ['C:\\bin\\pwsh.exe', '-NoProfile', '-Command', 'npm test'] };
  expect(eventsOf(codexSession().exited('1', '', '', 0, fields), 'command')).toMatchObject([
    { line: 'npm test', folder: 'C:/my shop', dialect: 'powershell' },
  ]);
});

test('a patch with no event of its own counts only if its output says that it applied', () => {
  const patch = '*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n*** End Patch';
  const session = legacy().tool('apply_patch', patch, 'apply_patch verification failed: no such line');
  session.tool('exec_command', { cmd: `cd src && apply_patch <<'E'\n${patch}\nE` }, exited(0, 'Success. Updated'));
  expect(eventsOf(session, 'write', 'command')).toMatchObject([
    { path: '/home/dev/shop/src/a.ts', change: 'deleted' },
    { path: '/home/dev/shop/src/b.ts', change: 'created' },
  ]);
});

test('a declined patch changed nothing', () => {
  const session = codexSession().item('FileChange', { id: '1', status: 'declined', changes: { a: { type: 'add' } } });
  expect(eventsOf(session, 'write')).toEqual([]);
});

test('an app is named as its own server, and its error is a failure', () => {
  const invocation = { server: 'codex_apps', tool: 'github.create_issue', arguments: { title: 'Bug' } };
  const session = legacy().event('mcp_tool_call_end', { call_id: '1', invocation, result: { Err: 'denied' } });
  expect(eventsOf(session, 'mcp', 'result')).toMatchObject([
    { server: 'github', tool: 'create_issue' },
    { exitCode: 1, output: 'denied' },
  ]);
});

test('a subagent runs until its report comes, in any of three ways', () => {
  const session = legacy();
  for (const name of ['a', 'b', '/root/c'])
    session.tool('spawn_agent', { message: name }, JSON.stringify({ agent_id: name }));
  session
    .tool('spawn_agent', { message: 'd' }, 'collab spawn failed: agent thread limit reached')
    .tool('wait_agent', {}, '{"status":{"a":{"completed":"A"},"b":"running"}}')
    .inject('<subagent_notification>\n{"agent_path":"b","status":{"errored":"B"}}\n</subagent_notification>')
    .add('response_item', {
      type: 'agent_message',
      author: '/root/c',
      content: 'Message Type: FINAL_ANSWER\nSender: c\nPayload:\nC',
    });
  const reports = eventsOf(session, 'result').filter(({ exitCode }) => exitCode !== undefined);
  expect(reports.map(({ output, exitCode }) => output + exitCode)).toEqual(['A0', 'B1', 'C0']);
  expect(eventsOf(session, 'refused')).toHaveLength(1);
});
