import { expect, test } from 'vitest';
import { claudeSession } from '../../support/claude-session.ts';
import { eventsOf, kindsOf, wordsOf } from './read.ts';

const answered = () => claudeSession().prompt('One.').reply('1');
const lastOf = (session) => eventsOf(session, 'user', 'wake').at(-1);
const goalCommand = (args) => `<command-name>/goal</command-name>\n<command-args>${args}</command-args>`;
const status = (fields) => ({ type: 'goal_status', met: false, condition: 'lint is clean', ...fields });
const setGoal = (session) => session.attachment(status({ sentinel: true })).user(goalCommand('lint is clean'));
const notYet = (session) =>
  session
    .assistant({ type: 'text', text: 'Nearly.' }, 'end_turn')
    .user('Stop hook feedback:\n[lint is clean]: two warnings', { isMeta: true })
    .attachment(status({}))
    .add({ type: 'system', subtype: 'stop_hook_summary' });
const teammate = (name, body) => `<teammate-message teammate_id="${name}">\n${body}\n</teammate-message>`;
const from = (kind, fields = {}) => ({ isMeta: true, origin: { kind, ...fields } });

test('a goal is one request, through its verdicts and a compaction', () => {
  const session = notYet(setGoal(answered()))
    .bash('ls')
    .compaction()
    .attachment(status({ sentinel: true }));
  expect(kindsOf(session, 'user', 'wake', 'turnEnd', 'turnGoesOn').join()).toBe('user,turnEnd,user,turnEnd,turnGoesOn');
  expect(lastOf(session)).toMatchObject({ text: 'lint is clean', origin: { kind: 'goal' } });
});

test('an unmet goal is the request again after another prompt', () => {
  expect(lastOf(notYet(setGoal(answered()).interrupt().prompt('Why?')))).toMatchObject({ origin: { kind: 'goal' } });
});

test.each(['', 'clear', 'off'])('/goal %s asks for nothing', (args) => {
  expect(wordsOf(answered().user(goalCommand(args)))).toEqual(['prompt: One.']);
});

test.each([
  [
    '<channel source="plugin:chat:chat" user="u">\nFix it.\n</channel>',
    from('channel'),
    { kind: 'channel', name: 'chat' },
  ],
  ['Fix it.', { isMeta: true, promptSource: 'system', turnOrigin: 'scheduled' }, { kind: 'schedule' }],
  [
    '<scheduled-task name="nightly">\nThis is an automated run of a scheduled task. Go on.\n\nFix it.\n</scheduled-task>',
    {},
    { kind: 'schedule', name: 'nightly' },
  ],
  [
    'Another Claude session sent a message:\n<cross-session-message from-name="api">\nFix it.\n</cross-session-message>\n\nAdvice.',
    from('peer'),
    { kind: 'thread', name: 'api' },
  ],
  [
    `${teammate('qa', 'All green.')}\n\n${teammate('team-lead', 'Fix it.')}`,
    {},
    { kind: 'teammate', name: 'team-lead' },
  ],
  [
    teammate('team-lead', '{"type":"task_assignment","subject":"Fix it."}'),
    {},
    { kind: 'teammate', name: 'team-lead' },
  ],
])('%j is a request from elsewhere', (content, fields, origin) => {
  const session = answered().user(content, fields);
  expect(lastOf(session)).toMatchObject({ form: 'prompt', text: 'Fix it.', origin });
  expect(kindsOf(session, 'turn')).toHaveLength(2);
});

test("a channel's message during a turn counts once, and not as the user's", () => {
  const prompt = '<channel source="chat">\nFix it.\n</channel>';
  const session = claudeSession().prompt('Go.').queueOperation('enqueue', prompt).queueOperation('remove');
  session.attachment({ type: 'queued_command', prompt, ...from('channel') });
  expect(eventsOf(session, 'user').slice(1)).toMatchObject([{ form: 'queued', origin: { kind: 'channel' } }]);
});

test.each([
  [
    '<task-notification>\n<task-id>b9</task-id>\n</task-notification>\nRead it.',
    {},
    "a background task's notification",
  ],
  ['<ci-monitor-event>Two checks failed.</ci-monitor-event>', {}, 'a CI event'],
  ['Stop hook feedback:\nRun the tests.', { isMeta: true }, "a hook's feedback"],
  [teammate('qa', 'Push it.'), {}, "a teammate's message"],
  [teammate('team-lead', '{"type":"shutdown_request"}'), {}, "a teammate's message"],
  [
    'Another Claude session sent a message:\n<agent-message from="a">\nFound.\n</agent-message>',
    from('peer'),
    "a subagent's message",
  ],
  ['Carry on.', from('plugin'), 'an automatic message'],
])('%j wakes an agent at rest', (content, fields, by) => {
  expect(lastOf(answered().user(content, fields))).toMatchObject({ kind: 'wake', by });
  expect(lastOf(claudeSession().prompt('Go.').bash('ls').user(content, fields))).toMatchObject({ text: 'Go.' });
});

test("a tagged block beside the typed one is an app's", () => {
  const blocks = ['<open_tabs>a.ts</open_tabs>', 'Fix it.'].map((text) => ({ type: 'text', text }));
  expect(wordsOf(claudeSession().user(blocks))).toEqual(['prompt: Fix it.']);
});

const asked = (details) =>
  claudeSession().tool('AskUserQuestion', {}, '', { questions: [{ question: 'Unit?' }], ...details });

test('free text is an answer, and a skipped or timed-out question has none', () => {
  expect(lastOf(asked({ answers: {}, response: 'Neither' }))).toMatchObject({ text: 'Neither', about: 'Unit?' });
  expect(wordsOf(asked({ answers: { 'Unit?': '[No preference]' } }))).toEqual([]);
  expect(eventsOf(asked({ answers: { 'Unit?': 'Cents' }, afkTimeoutMs: 9 }), 'user', 'unanswered')).toMatchObject([
    { kind: 'unanswered', question: 'Unit?' },
  ]);
});
