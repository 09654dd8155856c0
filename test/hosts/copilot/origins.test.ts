import { expect, test } from 'vitest';
import { transcripts } from '../../../src/hosts/copilot/transcripts.ts';
import { copilotSession } from '../../support/copilot-session.ts';
import { translator } from '../translate.ts';

const eventsOf = translator(transcripts);
const begun = () => copilotSession().prompt('Go.');
const causes = (session) => eventsOf(session, 'user', 'wake').slice(1);

test.each([
  ['autopilot-objective', 'Autopilot objective: Tidy up', 'goal'],
  ['schedule-2', '[Scheduled prompt #2]\nTidy up', 'schedule'],
  ['agent-5f', 'Tidy up', 'thread'],
])('a message from %s is a request with an origin', (source, content, kind) => {
  expect(causes(begun().reply('Done.').prompt(content, { source }))).toMatchObject([
    { text: 'Tidy up', origin: { kind } },
  ]);
});

test.each([{ source: 'autopilot' }, { isAutopilotContinuation: true }])(
  'autopilot goes on with the request: %j',
  (fields) => {
    const events = eventsOf(begun().reply('Half.').prompt('', fields));
    expect(events.slice(-3).map(({ kind }) => kind)).toEqual(['turnEnd', 'turnGoesOn', 'wake']);
  },
);

test('a notification wakes only an idle agent that then acts', () => {
  const notify = (session) => session.add('system.notification', { kind: { type: 'shell_completed', shellId: '9' } });
  expect(causes(notify(begun().reply('Done.')).bash('ls'))).toMatchObject([{ by: 'the end of a background job' }]);
  expect(causes(notify(begun()).bash('ls').reply('Done.'))).toEqual([]);
  expect(causes(notify(begun().reply('Done.')).prompt('More.').bash('ls'))).toMatchObject([{ text: 'More.' }]);
});

test("an answer that no person gave is not the user's", () => {
  const session = begun().tool(
    'ask_user',
    { question: 'Drop it?' },
    'User responded: The user is not available to respond.',
  );
  const toolCallId = session.call('ask_user', { question: 'Sure?' });
  session
    .add('human_response.recorded', { toolCallId, actor: 'host_automation' })
    .result(toolCallId, 'User selected: Yes');
  expect(causes(session)).toEqual([]);
});

test("a form's answers come with their questions and the labels that the user saw", () => {
  const properties = {
    size: { title: 'Page size?', oneOf: [{ const: 's', title: 'Small' }] },
    skip: {},
    why: { title: 'Why?' },
  };
  const input = { message: 'Paging', requestedSchema: { properties } };
  expect(causes(begun().tool('ask_user', input, 'User responded: size=s, why=phones, mostly'))).toMatchObject([
    { text: 'Small', about: 'Page size?' },
    { text: 'phones, mostly', about: 'Why?' },
  ]);
});

test('a schedule runs until it is cancelled or has had its only run, whatever the client does meanwhile', () => {
  const session = begun();
  for (const id of [1, 2, 3]) session.add('session.schedule_created', { id, prompt: 'Poll CI', recurring: id > 1 });
  session.prompt('Poll CI', { source: 'schedule-1' }).prompt('Poll CI', { source: 'schedule-3' });
  session
    .add('session.schedule_cancelled', { id: 1 })
    .add('session.schedule_cancelled', { id: 2 })
    .add('session.shutdown');
  expect(eventsOf(session, 'subagent').map(({ role }) => role)).toEqual(['schedule', 'schedule', 'schedule']);
  expect(eventsOf(session, 'result').map(({ callId, cutShort }) => [callId, cutShort])).toEqual([
    ['schedule-1', undefined],
    ['schedule-2', true],
  ]);
});

test.each([
  ['completed', { exitCode: 0 }],
  ['error', { exitCode: 1 }],
  ['halted', { cutShort: true }],
])('a workflow runs until it is %s', (status, ending) => {
  const session = begun().tool('run_dynamic_workflow', { name: 'audit' }, 'Started.');
  session.add('system.notification', {
    kind: { type: 'workflow_completed', runId: 'r1', workflowName: 'audit', status },
  });
  expect(eventsOf(session, 'subagent', 'background', 'result')).toMatchObject([
    { purpose: 'audit', role: 'workflow' },
    { kind: 'background' },
    ending,
  ]);
});

test('a cancelled subagent did not finish', () => {
  const session = begun();
  const toolCallId = session.call('task', { description: 'Look' });
  session
    .result(toolCallId, 'Agent started in background with agent_id: a1.')
    .add('subagent.completed', { toolCallId, cancelled: true });
  expect(eventsOf(session, 'result')).toMatchObject([{ cutShort: true }]);
});

test('a command that the user typed keeps its exit status', () => {
  const session = begun().add('tool.user_requested', {
    toolCallId: 'u',
    toolName: 'local_shell',
    arguments: { command: 'make' },
  });
  session.add('tool.execution_complete', {
    toolCallId: 'u',
    success: false,
    shellExecution: { exitCode: 2 },
    error: { message: 'no' },
  });
  expect(eventsOf(session, 'result')).toMatchObject([{ exitCode: 2, cutShort: false }]);
});

test('losing messages without a summary counts as a compaction', () => {
  const session = begun().add('session.context_cleared', { messagesCleared: 4 });
  for (const count of [0, 3]) session.add('session.truncation', { messagesRemovedDuringTruncation: count });
  expect(eventsOf(session, 'compaction')).toHaveLength(2);
});
