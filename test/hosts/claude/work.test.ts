import { expect, test } from 'vitest';
import { transcripts } from '../../../src/hosts/claude/transcripts.ts';
import { claudeSession } from '../../support/claude-session.ts';
import { eventsOf } from './read.ts';

const create = (session, id, subject) => session.tool('TaskCreate', {}, '', { task: { id, subject } });
const update = (session, taskId, input) => session.tool('TaskUpdate', input, '', { success: true, taskId });
const twoTasks = () => create(create(claudeSession().prompt('Go.'), '1', 'A'), '2', 'B');
const finished = () => update(update(twoTasks(), '1', { status: 'completed' }), '2', { status: 'completed' });
const listOf = (session) =>
  eventsOf(session, 'todos')
    .at(-1)
    .items.map((item) => Object.values(item).join(' ').trim());

test.each([
  ['an update that names no change', finished, ['A done', 'B done']],
  [
    'owners',
    () => update(update(twoTasks(), '1', { owner: 'qa' }), '2', { owner: 'team-lead' }),
    ['A open qa', 'B open'],
  ],
  ['ids that start again', () => create(twoTasks(), '1', 'C'), ['C open']],
  ['a task of the same request', () => create(finished(), '3', 'C'), ['A done', 'B done', 'C open']],
  ['a task of the next request', () => create(finished().prompt('Next.'), '3', 'C'), ['C open']],
  ['a listing', () => twoTasks().tool('TaskList', {}, '', { tasks: [{ id: '2', subject: 'B' }] }), ['B open']],
  ['a deleted team', () => twoTasks().tool('TeamDelete', {}, '', { success: true }), []],
  [
    'a team that could not be deleted',
    () => twoTasks().tool('TeamDelete', {}, '', { success: false }),
    ['A open', 'B open'],
  ],
])('the task list after %s', (_, session, list) => {
  expect(listOf(session())).toEqual(list);
});

/** How the first job ended, or `running`. */
function fateOf(session) {
  const events = eventsOf(session);
  const start = events.findIndex(({ kind }) => kind === 'background');
  const end = events.slice(start + 1).find(({ callId }) => callId === events[start].callId);
  return end ? (end.cutShort ? 'stopped' : end.kind) : 'running';
}

const cron = (recurring) =>
  claudeSession().tool('CronCreate', { cron: '0 * * * *', prompt: 'Poll.', recurring }, '', { id: 'c1', recurring });
const wakeup = (session, scheduledFor = 9e12) =>
  session.tool('ScheduleWakeup', { prompt: 'Poll.' }, '', { scheduledFor });
const workflow = () =>
  claudeSession().tool('Workflow', {}, '', { status: 'async_launched', taskId: 'w1', summary: 'Audit' });
const teammate = () =>
  claudeSession().tool('Agent', { description: 'Test' }, '', { status: 'teammate_spawned', name: 'qa' });
const IDLE = '<teammate-message teammate_id="qa">{"type":"idle_notification"}</teammate-message>';
const LOST = '<task-notification><task-id>x</task-id><task-id>w1</task-id><status>stopped</status></task-notification>';

test.each([
  ['a workflow', workflow, 'running'],
  ['a finished workflow', () => workflow().finish('w1', 'Clean.'), 'result'],
  ['a lost workflow', () => workflow().user(LOST), 'stopped'],
  ['a recurring schedule that fired', () => cron(true).user('Poll.', { isMeta: true }), 'running'],
  ['a single schedule that fired', () => cron(false).user('Poll.', { isMeta: true }), 'result'],
  ['a deleted schedule', () => cron(true).tool('CronDelete', { id: 'c1' }, '', { id: 'c1' }), 'stopped'],
  ['a schedule that is not listed', () => cron(true).tool('CronList', {}, '', { jobs: [] }), 'stopped'],
  ['a replaced wakeup', () => wakeup(wakeup(claudeSession())), 'refused'],
  ['a wakeup whose time is over', () => wakeup(claudeSession(), 1).prompt('Hello.'), 'result'],
  ['a cancelled wakeup', () => wakeup(claudeSession()).tool('ScheduleWakeup', { stop: true }, '', {}), 'stopped'],
  ['a teammate', teammate, 'running'],
  ['an idle teammate', () => teammate().user(IDLE), 'result'],
  ['a teammate of a deleted team', () => teammate().tool('TeamDelete', {}, '', { success: true }), 'stopped'],
])('%s', (_, session, fate) => {
  expect(fateOf(session())).toBe(fate);
});

test('workflows and schedules say what they are for', () => {
  expect([workflow(), cron(true)].flatMap((session) => eventsOf(session, 'subagent'))).toMatchObject([
    { role: 'workflow', purpose: 'Audit' },
    { role: 'schedule', purpose: 'Poll. (0 * * * *)' },
  ]);
});

test('a command that waits for a cd is stored without the text that it writes', () => {
  const session = claudeSession();
  for (const command of ['cd web', 'cat > a <<END\none\nBODY\nEND']) session.call('Bash', { command });
  const reader = transcripts.reader(undefined);
  for (const record of session.records) reader.read({ ...record, message: { ...record.message, id: 'msg_1' } });
  expect(reader.memory().calls[1].waitingLine).toBe('cat > a <<END\none\nEND');
});

test('each command of a batch runs where the one before it ended', () => {
  const session = claudeSession();
  const calls = ['cd web', 'cd missing && ls', 'npm test'].map((command) => session.call('Bash', { command }));
  for (const record of session.records) record.message.id = 'msg_1';
  session.moveTo({ folder: '/home/dev/shop/web' });
  for (const call of calls) session.result(call, '');
  expect(eventsOf(session, 'command', 'result').map(({ kind, folder }) => folder ?? kind)).toEqual([
    '/home/dev/shop',
    'result',
    '/home/dev/shop/web',
    'result',
    '/home/dev/shop/web',
    'result',
  ]);
});
