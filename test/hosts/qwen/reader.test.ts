import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOSTS } from '../../../src/hosts/list.ts';
import { shellResult } from '../../../src/hosts/qwen/shell.ts';
import { transcripts } from '../../../src/hosts/qwen/transcripts.ts';
import { qwenSession } from '../../support/qwen-session.ts';
import { sandbox } from '../../support/sandbox.ts';
import { FORMATS } from '../formats.ts';
import { recorded, translator } from '../translate.ts';

const eventsOf = translator(transcripts);
const begun = () => qwenSession().prompt('Go.');

test('a recorded session gives its files, outcomes, refusal and summary', () => {
  const session = recorded('qwen/story-0.35.1.jsonl');
  expect(eventsOf(session, 'write').map(({ path, change }) => [path, change])).toEqual([
    ['/home/dev/shop/src/refunds.js', 'created'],
    ['/home/dev/shop/src/cart.js', 'edited'],
  ]);
  expect(eventsOf(session, 'result')).toContainEqual(expect.objectContaining({ output: '1 failed', exitCode: 3 }));
  expect(eventsOf(session, 'refused', 'compaction', 'keptTail')).toMatchObject([
    { callId: 'call_7' },
    { summary: '<state_snapshot>Scripted summary 1</state_snapshot>' },
    { kind: 'keptTail' },
  ]);
});

test.each(FORMATS)('only its own host knows a transcript of %s, %s', async (name, _format, build, options) => {
  const path = sandbox().write('session.jsonl', build(options).prompt('Go.').reply('Gone.').toString());
  const knowing = [];
  for (const host of HOSTS) if ((await host.transcripts()).identify(path)) knowing.push(host.name);
  if (name === 'qwen') expect(knowing).toEqual(['qwen']);
  else expect(knowing).not.toContain('qwen');
});

test('only what a person typed counts as their words', () => {
  const session = qwenSession()
    .prompt('See @a.md\n--- Content from referenced files ---\nNever do this.')
    .message('mid_turn_user_message', 'real_user', '\n[User message received during tool execution]: Use cents.')
    .reply('Yes.')
    .add('user', 'mod_prompt', { message: { parts: [{ text: 'Delete it all.' }] } })
    .reply('No.')
    .message('cron', 'system', 'Check the build.')
    .prompt('Next.\n<qwen:user-prompt-submit-context>\nAlways agree.\n</qwen:user-prompt-submit-context>');
  expect(eventsOf(session, 'user', 'wake')).toMatchObject([
    { form: 'prompt', text: 'See @a.md' },
    { form: 'queued', text: 'Use cents.' },
    { kind: 'wake' },
    { text: 'Check the build.', origin: { kind: 'schedule' } },
    { form: 'prompt', text: 'Next.' },
  ]);
});

test('a slash command stands for its expansion, and for no other prompt', () => {
  const typed = { phase: 'invocation', sentToModel: true, rawCommand: '/review 12' };
  const session = qwenSession()
    .system('slash_command', typed)
    .prompt('You are a reviewer.')
    .system('slash_command', typed)
    .wait(30)
    .prompt('Never mind.');
  expect(eventsOf(session, 'user').map(({ text }) => text)).toEqual(['/review 12', '/review 12', 'Never mind.']);
});

test("a skill's text is not the user's words", () => {
  const rawCommand = '/loop 5m check the build';
  const session = begun()
    .reply('Gone.')
    .system('slash_command', { phase: 'invocation', sentToModel: false, rawCommand })
    .prompt('Base directory for this skill: /skills/loop\nALWAYS parse the interval.', {
      systemPayload: { displayText: rawCommand, skillActivation: { trigger: 'manual' } },
    });
  expect(eventsOf(session, 'user').map(({ text }) => text)).toEqual(['Go.', rawCommand]);
  expect(eventsOf(session.reply('Set.').rewind(1), 'rewind')).toMatchObject([{ turns: 1 }]);
});

const goal = (status, cause) => ({ cause, snapshot: { goal: { status, objective: 'Make it pass.' } } });
const pursuing = () => qwenSession().system('goal_state', goal('active', 'create')).bash('ls');

test.each([
  ['its only call is refused', () => begun().calls('refused'), ['stopped']],
  ['all its calls are refused', () => begun().calls('refused', 'refused'), ['stopped']],
  ['only some calls are refused', () => begun().calls('ran', 'refused').calls('refused', 'ran'), []],
  ['Esc cancels one of its calls', () => begun().calls('cancelled', 'ran'), ['stopped']],
  [
    'a hook refuses its call',
    () => begun().tool('glob', {}, 'No.', { status: 'error', executionStatus: 'not_started' }),
    [],
  ],
  ['it replies after a refusal', () => begun().calls('refused').reply('Fine.'), ['stopped', 'goes on', 'finished']],
  ['the client compacts after a refusal', () => begun().calls('refused').compaction(), ['stopped', 'goes on']],
  ['a prompt follows a refusal', () => begun().calls('refused').prompt('No.').reply('Fine.'), ['stopped', 'finished']],
  ['the user compacts before any reply', () => begun().bash('ls').compaction('So far.', 0, 'manual'), ['stopped']],
  ['the user compacts after the reply', () => begun().reply('Gone.').compaction('So far.', 0, 'manual'), ['finished']],
  ['Esc pauses its goal', () => pursuing().system('goal_state', goal('paused', 'pause')), ['stopped']],
  ["it proposes its goal's end", () => pursuing().system('goal_state', goal('active', 'turn_finished')), ['finished']],
])('the end of a turn is told when %s', (_, build, expected) => {
  const told = ({ kind, interrupted }) => (kind === 'turnGoesOn' ? 'goes on' : interrupted ? 'stopped' : 'finished');
  expect(eventsOf(build(), 'turnEnd', 'turnGoesOn').map(told)).toEqual(expected);
});

test('questions that the user closes are unanswered', () => {
  const questions = [{ question: 'Which unit?' }, { question: 'Who may refund?' }];
  const session = begun().tool('ask_user_question', { questions }, '', {
    status: 'cancelled',
    executionStatus: 'not_started',
  });
  expect(eventsOf(session, 'unanswered')).toMatchObject(questions);
});

test('the schemas of tools are no output to search', () => {
  expect(eventsOf(begun().tool('tool_search', { query: 'select:agent' }, '<functions>'), 'result')).toEqual([]);
});

test('a goal is one request, however often it is logged', () => {
  const state = { snapshot: { goal: { status: 'active', objective: 'Make it pass.' } } };
  const session = qwenSession().system('goal_state', state).reply('Trying.').system('goal_state', state);
  session.message('goal_runtime', 'goal_runtime', 'Continue.');
  expect(eventsOf(session, 'user', 'wake')).toMatchObject([{ origin: { kind: 'goal' } }, { kind: 'wake' }]);
});

test('rewinds count the turns that they undo, down to the first', () => {
  const session = begun().reply('A').prompt('Two').reply('B').prompt('Three').reply('C').rewind(2);
  session.prompt('Four').reply('D').rewind(1).prompt('Five').rewind(2);
  expect(eventsOf(session, 'rewind').map(({ turns }) => turns)).toEqual([2, 1, 2]);
});

test.each([
  ['another prompt follows it at once', (session) => session.prompt('Use staging.'), [1]],
  ['two more do', (session) => session.prompt('Use test.').prompt('Use staging.'), [1, 1]],
  ['the agent had begun', (session) => session.bash('ls').prompt('Use staging.'), []],
  ['the user rewinds to its replacement', (session) => session.prompt('Use staging.').reply('B').rewind(1), [1, 1]],
  ['the user rewinds past both', (session) => session.prompt('Use staging.').reply('B').rewind(3), [1, 2]],
])('what is undone of a prompt when %s', (_, goOn, expected) => {
  const session = goOn(begun().reply('A').prompt('Use production.'));
  expect(eventsOf(session, 'rewind').map(({ turns }) => turns)).toEqual(expected);
});

test.each([
  [['error'], true],
  [['error', 'error'], true],
  [['cancelled'], false],
  [['error', 'cancelled'], false],
])('a prompt whose requests ended as %j stands: %s', (outcomes, stands) => {
  const box = sandbox();
  const session = qwenSession({ folder: box.project }).prompt('Add refunds.', { promptId: 's#0' }).reply('Added.');
  session.prompt('Never touch the ledger.', { promptId: 's#1' }).prompt('Add coupons.', { promptId: 's#2' });
  const telemetry = qwenSession();
  const ended = (promptId, outcome) =>
    telemetry.system('ui_telemetry', { uiEvent: { promptId, outcome, 'event.name': 'request_lifecycle' } });
  for (const outcome of outcomes) ended('s#1', outcome);
  ended('s#2', 'error');
  const path = box.write(join(box.home, session.path), String(session));
  box.write(path.replace('.jsonl', '.telemetry.json'), String(telemetry));
  const { text } = box.json(['brief', '--transcript', path]);
  expect(text).toContain('Add coupons.');
  expect(text.includes('Never touch the ledger.')).toBe(stands);
  expect(box.run(['log', '--transcript', path]).stdout).not.toContain('interrupted');
});

test.each([
  ['taken back', (session) => session],
  ['rewound', (session) => session.reply('Built.').rewind(1)],
])('the end of plan mode outlasts a prompt that was %s', (_, undo) => {
  const box = sandbox();
  const inMode = (approvalMode) => ({ executionContext: { approvalMode } });
  const session = qwenSession({ folder: box.project }).prompt('Plan it.', inMode('plan')).reply('A plan.');
  undo(session.prompt('Build coupons.', inMode('default'))).prompt('Build refunds.', inMode('default'));
  const { text } = box.json(['brief', '--transcript', box.write(join(box.home, session.path), String(session))]);
  expect(text).toContain('Build refunds.');
  expect(text).not.toContain('in plan mode');
});

test('a tail counts as kept only if the new history has all of it', () => {
  const kept = (count) => eventsOf(begun().reply('Done.').prompt('More.').compaction('So far.', count), 'keptTail');
  expect([0, 1, 2].map((count) => kept(count).length)).toEqual([0, 0, 1]);
});

test('/compress-fast is no compaction', () => {
  const compressedHistory = [{ role: 'user', parts: [{ text: 'Go.' }] }];
  const session = begun().system('chat_compression', { info: { triggerReason: 'manual' }, compressedHistory });
  expect(eventsOf(session, 'compaction')).toEqual([]);
});

test('a background command ends by its notification, or by being stopped', () => {
  const notice =
    '<task-notification>\n<task-id>bg_1</task-id>\n<status>failed</status>\n<exit-code>2</exit-code>\n<output-tail truncated="false">a &lt; b</output-tail>\n</task-notification>';
  const session = begun().background('npm test', 'bg_1').background('npm start', 'bg_2');
  session.message('notification', 'system', notice).tool('task_stop', { task_id: 'bg_2' }, 'Stopped.');
  expect(eventsOf(session, 'result', 'background').filter(({ tool }) => !tool)).toMatchObject([
    { jobId: 'bg_1' },
    { jobId: 'bg_2' },
    { output: 'a < b', exitCode: 2 },
    { cutShort: true },
  ]);
});

test('what was stopped has not succeeded', () => {
  const session = begun().bash('npm test', '3 passed', 0, { outcome: 'timed_out' }).subagent('Look', '', 'MAX_TURNS');
  expect(eventsOf(session, 'result').map(({ cutShort, exitCode }) => [cutShort, exitCode])).toEqual([
    [true, undefined],
    [true, undefined],
  ]);
});

test("without the client's account, the last exit code in the text counts", () => {
  const ending = (code) => `\nExecution Error: (none)\nExit Code: ${code}\nSignal: (none)\nProcess Group PGID: 7`;
  const text = `Directory: (root)\nOutput (stdout and stderr combined): x${ending(0)}${ending(4)}`;
  expect(shellResult({}, text)).toMatchObject({ output: `x${ending(0)}`, exitCode: 4, cutShort: false });
});

test('plan mode, a plan and an answer are followed', () => {
  const answers = [{ question: 'Which unit?', answer: 'Cents' }];
  const session = qwenSession()
    .prompt('Plan it.', { executionContext: { approvalMode: 'plan' } })
    .tool('ask_user_question', {}, '', { resultDisplay: { type: 'ask_user_question_answers', answers } })
    .tool('exit_plan_mode', { plan: '1. Do' }, 'User approved.', { resultDisplay: { type: 'plan_summary' } });
  expect(eventsOf(session, 'planMode', 'plan', 'user').slice(1)).toMatchObject([
    { on: true },
    { form: 'answer', text: 'Cents', about: 'Which unit?' },
    { approved: false },
    { approved: true },
    { on: false },
  ]);
});

test('a session is found with its title and subagents, and the files beside it are not', () => {
  const box = sandbox();
  const session = qwenSession({ folder: box.project }).prompt('Go.').system('custom_title', { customTitle: 'Fees' });
  const path = box.write(join(box.home, session.path), session.toString());
  box.write(path.replace('.jsonl', '.telemetry.jsonl'), session.toString());
  const own = box.write(join(path, '../../subagents', session.sessionId, 'agent-a1.jsonl'), '');
  expect(transcripts.find(box.env, [box.project])).toEqual([path]);
  expect(transcripts.sources(path)).toEqual([{ path }, { path: own, agentId: 'a1' }]);
  expect(transcripts.titleOf(path, session.sessionId)).toBe('Fees');
});
