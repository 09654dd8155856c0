import { expect, test } from 'vitest';
import { transcripts } from '../../../src/hosts/gemini/transcripts.ts';
import { geminiSession } from '../../support/gemini-session.ts';
import { sandbox } from '../../support/sandbox.ts';
import { recorded, translator } from '../translate.ts';

const eventsOf = translator(transcripts);
const begun = () => geminiSession().prompt('One.');

/** The user's words that still stand after all rewinds. */
function standing(session) {
  const turns = [];
  for (const event of eventsOf(session)) {
    if (event.kind === 'turn') turns.push([]);
    if (event.kind === 'user') turns.at(-1).push(event.text);
    if (event.kind === 'rewind') turns.splice(-event.turns);
  }
  return turns.flat();
}

test('reads a session of the real client, twice resumed and twice compressed', () => {
  const session = recorded('gemini/resumed-0.72.0.jsonl');
  expect(standing(session)).toEqual(['Look at @PLAN.md and poke around.', 'Second job.', 'Third job.']);
  expect(eventsOf(session, 'compaction')).toHaveLength(2);
  expect(
    eventsOf(session, 'command')
      .map(({ line }) => line)
      .join(),
  ).toBe('echo deny-me,exit 3,echo a,echo b,echo c,echo d');
  expect(eventsOf(session, 'refused', 'read', 'subagent').map(({ kind }) => kind)).toEqual(['refused', 'subagent']);
});

test.each(['<state_snapshot>x</state_snapshot>', 'A summary without its tag.'])(
  '%s is no prompt, and the kept turn counts once',
  (summary) => {
    const session = begun().reply('Ok.').prompt('Two.').compaction(summary).reply('Ok.');
    expect(standing(session)).toEqual(['One.', 'Two.']);
    expect(eventsOf(session, 'compaction')).toHaveLength(1);
    expect(standing(session.rewind().prompt('Three.'))).toEqual(['One.', 'Three.']);
  },
);

test('history that is written again without a summary counts once', () => {
  const session = begun().reply('Ok.').prompt('Two.').reply('Ok.').rewrite();
  expect(standing(session)).toEqual(['One.', 'Two.']);
  expect(eventsOf(session, 'reply')).toHaveLength(2);
  expect(standing(session.rewind())).toEqual(['One.']);
});

test('a list that replaces the context adds only its compression, once', () => {
  const message = (id, type, text) => ({ id, type, content: [{ text }] });
  const messages = [
    message('s', 'user', 'Summary'),
    message('a', 'gemini', 'Got it. Thanks for the additional context!'),
    message('p', 'user', 'Two.'),
  ];
  const session = begun().reply('Ok.').prompt('Two.').line({ $set: { messages } }).line({ $set: { messages } });
  expect(standing(session)).toEqual(['One.', 'Two.']);
  expect(eventsOf(session, 'compaction')).toHaveLength(1);
  expect(standing(session.reply('Done.').line({ $rewindTo: 'p' }))).toEqual(['One.']);
});

test("the client's own text is not the user's", () => {
  const session = geminiSession()
    .prompt('<hook_context>Be &lt;brief&gt;</hook_context>\n\nOne.')
    .prompt('Please continue.');
  session.add('user', [
    { functionResponse: {} },
    { text: 'User steering update:\n<user_input>\nIn cents.\n</user_input>\nRe-evaluate.' },
  ]);
  session.tool('ask_user', { questions: [{ question: 'Which?' }] }, '{"answers":{"0":"Blue"}}');
  session.tool(
    'exit_plan_mode',
    {},
    'Plan rejected. User feedback: Smaller.\n\nThe plan is stored at: /p/plan.md\nRevise.',
  );
  expect(standing(session)).toEqual(['One.', 'In cents.', 'Blue', 'Smaller.']);
});

test.each([
  ['Output: ok\nProcess Group PGID: 1', { output: 'ok', exitCode: 0, cutShort: false }],
  ['Output: (empty)\nExit Code: 3\nProcess Group PGID: 1', { output: '', exitCode: 3 }],
  ['Output: Exit Code: 1\nfine\nProcess Group PGID: 1', { exitCode: 0 }],
  [
    'Command: x\nDirectory: (root)\nOutput: no\nError: (none)\nExit Code: 2\nSignal: 0\nBackground PIDs: (none)\nProcess Group PGID: 1',
    { output: 'no', exitCode: 2, cutShort: false },
  ],
  ['Output: a\nSignal: 15\nProcess Group PGID: 1', { exitCode: undefined, cutShort: true }],
  ['Output: a\nExit Code: 1\nProcess Group PGID: 1\nA line of a later release', { exitCode: undefined }],
  ['Output too large. Showing first 8,000\nExit Code: 1\nProcess Group PGID: 1', { exitCode: 1, truncated: true }],
  ['Command was automatically cancelled because it exceeded the timeout', { cutShort: true }],
  ['Command moved to background (PID: 77). Output hidden.', { kind: 'background', jobId: '77' }],
])('the shell result %j', (text, expected) => {
  const session = begun().tool('run_shell_command', { command: 'x', dir_path: 'api' }, text);
  expect(eventsOf(session, 'command', 'result', 'background')).toMatchObject([
    { folder: '/home/dev/shop/api' },
    expected,
  ]);
});

test('denied calls and failed edits did not happen', () => {
  const session = begun()
    .tool('run_shell_command', { command: 'git push' }, '[Operation Cancelled] Reason: User denied execution.', {
      status: 'cancelled',
    })
    .tool('replace', { file_path: 'a.js' }, 'Failed to edit', { status: 'error' });
  expect(eventsOf(session, 'refused', 'write').map(({ kind }) => kind)).toEqual(['refused']);
});

test('files, todos and MCP calls', () => {
  const session = begun()
    .read('a.js', 'x', [5, 9])
    .edit('a.js')
    .write('b.js', 'y')
    .todos({ A: 'completed', B: 'cancelled' });
  session.tool('mcp_my_tracker_add', {}, 'Added', { displayName: 'add (my_tracker MCP Server)' });
  session.records.splice(-3, 1);
  expect(eventsOf(session, 'read', 'write', 'todos', 'mcp')).toMatchObject([
    { path: '/home/dev/shop/a.js', range: [5, 9] },
    { change: 'edited', range: [1, 1] },
    { change: 'created', text: 'y' },
    { items: [{ status: 'done' }, { status: 'dropped' }] },
    { server: 'my_tracker', tool: 'add' },
  ]);
});

test('words that come with a call do not end the turn', () => {
  const box = sandbox();
  const session = geminiSession({ folder: box.project })
    .prompt('One.')
    .tool('run_shell_command', { command: 'ls' }, '', { said: 'Looking.' });
  box.write(`../${session.path}`, String(session));
  expect(box.json(['status']).request.progress).toBe('under way');
});

test("one document is read, and its project's folder is worked out from a result", () => {
  const box = sandbox();
  const [header, , ...lines] = geminiSession({ folder: '/far/shop' }).prompt('One.').write('docs/a.md').records;
  const messages = [...new Map(lines.map((message) => [message.id, message])).values()];
  const path = box.write('old.json', JSON.stringify({ ...header, messages }, undefined, 2));
  expect(box.json(['status', '--transcript', path])).toMatchObject({
    project: '/far/shop',
    changedFiles: ['docs/a.md'],
  });
});

test("a resume's stub leads to the real file, and subagents' edits count", () => {
  const box = sandbox();
  const session = geminiSession({ folder: '/moved' }).prompt('One.');
  const agent = geminiSession({ folder: '/moved', sessionId: 'a9e47' }).wait(9).prompt('Fix b.').edit('b.js');
  box.write('b.js', '');
  box.write('../.gemini/tmp/shop/.project_root', box.project);
  box.write(`../${session.path}`, String(session));
  box.write(`../.gemini/tmp/shop/chats/${session.sessionId}/a9e47.jsonl`, String(agent));
  const stub = box.write(`../${session.path.replace('10-00', '11-00')}`, String(geminiSession().wait(3600)));
  expect(box.json(['status', '--transcript', stub])).toMatchObject({
    request: { text: 'One.' },
    changedFiles: ['b.js'],
  });
  expect(box.json(['sessions'])).toHaveLength(1);
});

const TIME_NOTED = { $set: { lastUpdated: '2026-03-02T11:00:00Z' } };

test('a turn that the client forgets after Esc or an error still happened', () => {
  const cancelled = begun()
    .reply('Done.')
    .prompt('Two.')
    .edit('a.js')
    .interrupt()
    .line(TIME_NOTED)
    .rewind()
    .line(TIME_NOTED);
  const failed = begun().reply('Done.').prompt('Two.').rewind().line(TIME_NOTED);
  for (const session of [cancelled, failed]) {
    expect(standing(session.prompt('Three.').reply('Done.'))).toEqual(['One.', 'Two.', 'Three.']);
    expect(standing(session.rewrite().rewind(2))).toEqual([]);
  }
});

test('the user can rewind a turn that they have just cancelled', () => {
  const session = begun().reply('Done.').prompt('Two.').interrupt().rewind();
  expect(standing(session.line({ $patch: { removeIds: [] } }))).toEqual(['One.']);
});

const typed = (line, result) =>
  `I ran the following shell command:\n\`\`\`sh\n${line}\n\`\`\`\n\nThis produced the following result:\n\`\`\`\n${result}\n\`\`\``;

test.each([
  ['(Command produced no output)', { output: '', exitCode: 0 }],
  ['Command exited with code 2.\nno \\`rule\\`', { output: 'no `rule`', exitCode: 2 }],
  ['Command was cancelled.\nhalf', { exitCode: undefined, cutShort: true }],
  ['spawn bash ENOENT\n(Command produced no output)', { exitCode: undefined, cutShort: true }],
])('a command typed after ! counts once, though the history is copied: %j', (result, ending) => {
  const session = begun()
    .reply('Done.')
    .prompt(typed('make \\`pwd\\`', result))
    .prompt('Two.')
    .reply('Done.')
    .rewrite();
  expect(eventsOf(session, 'command', 'result')).toMatchObject([{ line: 'make `pwd`', byUser: true }, ending]);
  expect(standing(session)).toEqual(['One.', 'Two.']);
});

const withJob = () =>
  begun().tool('run_shell_command', { command: 'make' }, 'Command moved to background (PID: 71). Output hidden.');

test('the list of background commands tells how they ended', () => {
  const session = withJob().tool('list_background_processes', {}, '- [PID 71] RUNNING: `make`');
  session.tool('list_background_processes', {}, '- [PID 70] RUNNING: `top`\n- [PID 71] EXITED: `make` (Exit Code: 2)');
  const [{ callId }] = eventsOf(session, 'command');
  expect(eventsOf(session, 'result').filter((event) => event.callId === callId)).toMatchObject([{ exitCode: 2 }]);
});

test("the client's notices are not the user's words, and give no exit status", () => {
  const notice = '[Background command completed successfully. Output saved to /tmp/background-71.log]';
  const session = withJob().prompt('[System: You returned an empty response.]').reply('Started.');
  session.prompt(`User steering update:\n<user_input>\n${notice}\n</user_input>`);
  expect(standing(session)).toEqual(['One.']);
  expect(eventsOf(session, 'result', 'wake').map(({ kind, exitCode }) => [kind, exitCode])).toEqual([
    ['result', undefined],
    ['wake', undefined],
  ]);
});

test("the task tracker's list is the todo list", () => {
  const resultDisplay = { todos: [{ description: '  bug: Round (half) up (a1b2c3)', status: 'in_progress' }] };
  const session = begun().tool('tracker_update_task', {}, 'Updated.', { resultDisplay });
  expect(eventsOf(session, 'todos')).toMatchObject([{ items: [{ title: 'Round (half) up', status: 'active' }] }]);
});
