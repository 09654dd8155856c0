// Who asked for what in Kilo, and where its turns end: read from an export, and from the log that the hook writes.
import { describe, expect, test } from 'vitest';
import { hooks } from '../../../src/hosts/kilo/hooks.ts';
import { transcripts } from '../../../src/hosts/kilo/transcripts.ts';
import { isUnderWay } from '../../../src/hosts/opencode/plugin/messages.ts';
import { kiloSession } from '../../support/opencode-session.ts';
import { sandbox } from '../../support/sandbox.ts';

const PLAN = '.kilo/plans/refunds.md';

const says = (session, text, fields = {}) => session.add({ role: 'user' }, [{ type: 'text', text, ...fields }]);
const injects = (session, text, metadata?) => says(session, text, { synthetic: true, metadata });
const reminds = (session, goal) =>
  injects(session, `Continue working toward this session goal:\n\n${goal}\n\nUse the existing conversation and go on.`);
const setsGoal = (session, goal) =>
  says(session, `/goal ${goal}`, { ignored: true }).add({ role: 'assistant', finish: 'stop' }, [
    { type: 'text', text: 'Goal active.' },
  ]);
const planned = () =>
  kiloSession()
    .prompt('Plan refunds.')
    .assistant(
      { type: 'tool', tool: 'plan_exit', state: { status: 'completed', metadata: { plan: PLAN } } },
      { agent: 'plan' },
    );

function suggests(session, status, completed?) {
  const { now } = session;
  return session.add({ role: 'assistant', time: { created: now, completed } }, [
    { type: 'step-start' },
    { type: 'text', text: 'Refunds are in.', time: { start: now, end: now + 100 } },
    { type: 'tool', tool: 'suggest', state: { status, time: { start: now + 200 } } },
  ]);
}

function eventsOf(session, ...kinds) {
  const events = transcripts.reader(undefined, '').read(JSON.parse(String(session)));
  return events.filter(({ kind }) => kinds.includes(kind));
}

test('a slash command counts as typed, and not as the prompt that it stands for', () => {
  const metadata = { kilo: { injected: { title: '/review staged' } } };
  const session = says(kiloSession(), 'You review code. Never edit a file.', { metadata });
  expect(eventsOf(session, 'user')).toMatchObject([{ form: 'prompt', text: '/review staged' }]);
});

describe('a goal', () => {
  const goal = { kind: 'user', text: 'Pass the tests', origin: { kind: 'goal' } };
  const begun = () => reminds(setsGoal(kiloSession(), goal.text), goal.text).reply('One is left.');

  test('is the request once, however often Kilo reminds the agent', () => {
    const session = reminds(setsGoal(begun(), 'resume'), goal.text).bash('npm test');
    expect(eventsOf(session, 'user', 'reply', 'wake')).toMatchObject([
      goal,
      { text: 'One is left.' },
      { by: "the session's goal" },
    ]);
  });

  test('is the request again after a turn about something else', () => {
    const session = reminds(begun().prompt('Which one?').reply('Rounding.'), goal.text).bash('npm test');
    expect(eventsOf(session, 'user', 'wake')).toMatchObject([goal, { text: 'Which one?' }, goal]);
  });

  test("is not the user's if the agent set it", () => {
    const session = reminds(begun(), 'Never stop').bash('ls');
    expect(eventsOf(session, 'user', 'wake')).toMatchObject([goal, { by: 'a goal that the agent set itself' }]);
  });
});

test('a timer is named as what woke the agent', () => {
  const session = injects(kiloSession().prompt('Watch CI.').reply('Later.'), 'Look.', { wakeup: true }).bash('ls');
  expect(eventsOf(session, 'wake')).toMatchObject([{ by: 'a timer that the agent set itself' }]);
});

describe('a plan', () => {
  const path = expect.stringContaining(PLAN);

  test.each([
    ['Implement the plan above.', undefined, [{ text: 'Implement the plan above.' }, { approved: true, path }]],
    ['Refunds must be partial.', undefined, [{ form: 'prompt', text: 'Refunds must be partial.' }]],
    ['Continue refining the plan. Do not implement yet.', undefined, [{ kind: 'wake' }]],
    ['The following tool was executed by the user', undefined, [{ kind: 'wake' }]],
    ['A task has ended.', { background: true }, [{ kind: 'wake' }]],
  ])('that is followed by %j', (text, metadata, later) => {
    const events = eventsOf(injects(planned(), text, metadata).read('a.ts'), 'user', 'plan', 'turnEnd', 'wake');
    expect(events.slice(1)).toMatchObject([{ approved: false, path }, { interrupted: false }, ...later]);
  });

  test("opens a new session with its todos, and without the model's notes as the user's words", () => {
    const opening = `Plan file: ${PLAN}\nRead this file first and treat it as the source of truth for implementation.`;
    const rest = '## Handover from Planning Session\n\nNever round.\n\n## Todo List\n\n- [x] Look\n- [ ] Build';
    expect(eventsOf(kiloSession().prompt(`${opening}\n\n${rest}`), 'user', 'plan', 'todos')).toMatchObject([
      { text: opening },
      { approved: true, path },
      {
        items: [
          { title: 'Look', status: 'done' },
          { title: 'Build', status: 'open' },
        ],
      },
    ]);
  });

  test('and its answers reach the brief when they are stored one at a time', () => {
    const box = sandbox({ git: true });
    const session = injects(planned(), 'Implement the plan above.');
    for (const start of [0, 1]) {
      const messages = session.messages.slice(start, start + 2);
      box.hook('kilo', { event: 'save', sessionId: session.sessionId, folder: box.project, messages });
    }
    expect(box.json(['brief']).text).toMatch(/> Implement the plan above\..*The plan was approved at .*refunds\.md/s);
  });
});

describe('a suggestion', () => {
  const asked = () => kiloSession().prompt('Add refunds.');
  const momentAfter = ({ messages }) =>
    hooks.decode({ event: 'finish', sessionId: 's', folder: '/shop', messages }, {});

  test('ends the turn, though its step stays open until the next prompt', () => {
    const open = suggests(asked(), 'running');
    expect(isUnderWay(open.messages.at(-1))).toBe(false);
    expect(momentAfter(open)).toMatchObject({ moment: 'turnEnd', ending: 'finished' });

    const closed = suggests(asked(), 'completed', Number.MAX_SAFE_INTEGER).prompt('Add coupons.');
    expect(momentAfter(closed)).toMatchObject({ moment: 'storeMessages' });
    expect(eventsOf(closed, 'user', 'turnEnd', 'result').slice(1)).toMatchObject([
      { interrupted: false },
      { form: 'prompt' },
    ]);
  });

  test.each([
    ['a reply', { type: 'text', time: { start: 1 } }],
    ['another call', { type: 'tool', tool: 'bash', state: { status: 'running' } }],
  ])('does not settle a step in which %s is unfinished', (_what, part) => {
    const step = suggests(asked(), 'running').messages.at(-1);
    expect(isUnderWay({ ...step, parts: [...step.parts, part] })).toBe(true);
  });

  test('ends the turn beside another call too', () => {
    const session = suggests(asked(), 'running');
    session.messages.at(-1).parts.push({ type: 'tool', tool: 'todowrite', state: { status: 'completed' } });
    expect(eventsOf(session, 'turnEnd')).toMatchObject([{ interrupted: false }]);
  });

  test('that is taken up lets the turn go on', () => {
    const session = suggests(asked(), 'completed').read('a.ts');
    expect(eventsOf(session, 'turnEnd', 'turnGoesOn', 'wake')).toMatchObject([
      { kind: 'turnEnd' },
      { kind: 'turnGoesOn' },
    ]);
  });
});

test('a dismissed question is unanswered, and stops the turn', () => {
  const input = { questions: [{ question: 'Partial too?' }] };
  const session = kiloSession().prompt('Add refunds.').tool('question', input, '', { answers: [], dismissed: true });
  expect(eventsOf(session, 'unanswered', 'turnEnd')).toMatchObject([
    { question: 'Partial too?' },
    { interrupted: true },
  ]);
});
