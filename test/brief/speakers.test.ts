import { expect, test } from 'vitest';
import { briefOfEvents } from '../support/situation.ts';

const prompt = (text, origin?) => [{ kind: 'turn' }, { kind: 'user', form: 'prompt', text, origin }];
const answered = [
  { kind: 'reply', text: 'Done.' },
  { kind: 'turnEnd', interrupted: false },
];
const edit = { kind: 'write', callId: 'e', path: '/home/dev/shop/a.ts', change: 'edited' };
const todos = (...items) => ({
  kind: 'todos',
  items: items.map(([title, status, owner]) => ({ title, status, owner })),
});

test.each([
  [{ kind: 'channel', name: 'slack' }, 'a message in the chat channel "slack"'],
  [{ kind: 'schedule' }, 'sent by the schedule'],
  [{ kind: 'thread' }, 'sent by another session'],
  [{ kind: 'teammate', name: 'lead' }, 'from the teammate "lead"'],
])('a request from %o is the latest, is named, and is never quoted as the user', (origin, name) => {
  const events = [...prompt('Set up the database.'), ...answered, ...prompt('Check the price feed.', origin), edit];
  expect(briefOfEvents(events)).toContain(`${name}, under way):\n  | Check the price feed.`);
  const later = briefOfEvents([...events, ...answered, ...prompt('Tidy the footer.')]);
  expect(later).toMatch(new RegExp(`from others:\n- [\\d:]+, ${name}:\n  \\| Check the price feed.`));
});

test('a goal is the words of the user, and stays under way from turn to turn', () => {
  const brief = briefOfEvents([
    ...prompt('All tests pass.', { kind: 'goal' }),
    ...answered,
    { kind: 'wake', by: 'a hook' },
    edit,
  ]);
  expect(brief).toContain("set by the user as the session's goal, under way):\n> All tests pass.");
});

test('a turn that nobody asked for does not revive an answered request', () => {
  const brief = briefOfEvents([
    ...prompt('Set up the database.'),
    ...answered,
    { kind: 'wake', by: 'a CI event' },
    edit,
  ]);
  expect(brief).toContain(', answered):\n> Set up the database.');
  expect(brief).toContain('The agent has worked since with no new request, set off by a CI event.');
  expect(brief).toContain('Last step: edited a.ts.');
});

test.each([
  ['ask_user', { question: 'Which queue?' }, 'User responded: The slow one', '> 09:00 The slow one'],
  [
    'AskUserQuestion',
    { questions: [{ question: 'Which queue?' }] },
    '{"answers":{"Which queue?":"The slow one"}}',
    '> 09:00 The slow one',
  ],
  ['ask_user', { question: 'Which queue?' }, 'No response from the slow user.', undefined],
  ['ask_question', { question: 'Which queue?' }, 'The slow one, says the wiki.', undefined],
])('the result of the MCP tool %s to %o, %s', (tool, input, output, line) => {
  const call = [
    { kind: 'mcp', callId: 'q', server: 'app', tool, input },
    { kind: 'result', callId: 'q', output, exitCode: 0 },
  ];
  const brief = briefOfEvents([...prompt('Move the jobs.'), ...call]);
  if (line) expect(brief).toContain(`${line}\n  (in reply to "Which queue?")`);
  else expect(brief).not.toContain('slow');
});

test("a new list does not count the old one's tasks, and a teammate's task names its owner", () => {
  const brief = briefOfEvents([
    ...prompt('Fix the tax.'),
    todos(['Fix tax', 'done']),
    todos(['Ship', 'active'], ['Test', 'open', 'qa']),
  ]);
  expect(brief).toContain('Marked done: Fix tax');
  expect(brief).toContain('Todo list, 0 of 2 done: Ship (active); Test (owned by qa)');
});

test('a list that later requests left behind is dated', () => {
  const events = [
    ...prompt('Fix the tax.'),
    todos(['Patch rates', 'active']),
    ...answered,
    ...prompt('Rename the cart page.'),
  ];
  expect(briefOfEvents(events)).toContain('Last updated at 09:00, before the latest request');
});

test('a subagent that was killed is open, until it is run again', () => {
  const run = (callId, cutShort) => [
    { kind: 'subagent', callId, purpose: 'Survey' },
    { kind: 'result', callId, output: '', cutShort },
  ];
  const events = [...prompt('Survey the handlers.'), ...run('a', true)];
  expect(briefOfEvents(events)).toContain('Still open:\n- Subagents that stopped before they finished: "Survey"');
  expect(briefOfEvents([...events, ...run('b', false)])).not.toContain('stopped');
});
