import { expect, test } from 'vitest';
import { reader } from '../../src/hosts/codex/reader.ts';
import { codexSession } from '../support/codex-session.ts';
import { briefOfEvents } from '../support/situation.ts';

const PLAN = '# Page the invoices\n## Context\nSlow.\n## Changes\n### 1. Add a cursor\n### 2. Load on scroll\n## Tests';
const prompt = (text) => ({ kind: 'user', form: 'prompt', text });
const approved = [prompt('Speed up the list.'), { kind: 'plan', approved: true, text: PLAN }];

test('a plan is named with its steps, unless the summary has them', () => {
  expect(briefOfEvents(approved)).toContain(
    'The plan "Page the invoices" was approved at 09:00.\nIts parts:\n  | 1. Add a cursor / 2. Load on scroll',
  );
  const summary = { kind: 'compaction', summary: 'The plan is to add a cursor, and to load more on scroll.' };
  expect(briefOfEvents([...approved, summary])).not.toContain('Its parts');
});

test('a plan that opens a session is its request', () => {
  expect(briefOfEvents(approved.slice(1))).toContain('Latest request (09:00, under way): to carry out the plan "Page');
});

test.each(['Drop the plan.', 'Forget that, we buy a faster server.', 'Do not page the invoices.'])(
  'after %j it is not "the plan"',
  (words) => {
    const brief = briefOfEvents([...approved, prompt(words), prompt('Tidy the footer.')]);
    expect(brief).not.toMatch(/The plan|Its parts/);
    expect(brief).toContain(`The user said since:\n> 09:00 ${words}`);
  },
);

test('a plan that was replaced, or that the work has left behind, is not named', () => {
  const other = { kind: 'plan', approved: true, text: '# Cache the totals' };
  expect(briefOfEvents([...approved, other])).not.toContain('Page the invoices');
  const later = Array.from({ length: 7 }, (_, index) => prompt(`Add report ${index}.`));
  expect(briefOfEvents([...approved, ...later])).not.toContain('Page the invoices');
});

test("Codex's proposal waits for approval, and then goes with the words that take it up", () => {
  const session = codexSession().prompt('Plan it.').reply(`Here it is.\n<proposed_plan>\n${PLAN}\n</proposed_plan>`);
  const brief = () => briefOfEvents(session.records.flatMap(reader(undefined, '').read));
  expect(brief()).toContain('The plan "Page the invoices" has not been approved.');
  session.prompt('go with that plan');
  expect(brief()).toContain('> go with that plan\n  (in reply to "Proposed plan: Page the invoices")');
  expect(brief()).toContain('1. Add a cursor / 2. Load on scroll');
  expect(brief()).not.toContain('not been approved');
});

const BODY = 'Totals are off.\n\n- [ ] Round each line\n- [ ] Show the remainder';
const command = (line) => ({ kind: 'command', line, folder: '/home/dev/shop', dialect: 'posix' });

test.each([
  [command('gh issue view 41'), `title:\tWrong totals\nstate:\tOPEN\n--\n${BODY}`],
  [command('gh issue view 41 --json title,body'), JSON.stringify({ title: 'Wrong totals', body: BODY })],
  [
    { kind: 'mcp', server: 'github', tool: 'get_issue', input: { issue_number: 41 } },
    JSON.stringify({ title: 'Wrong totals', body: BODY }),
  ],
])('an issue that the user named is given with its title and parts: %#', (call, output) => {
  const fetched = [
    { ...call, callId: 'i' },
    { kind: 'result', callId: 'i', output, exitCode: 0 },
  ];
  expect(briefOfEvents([prompt('Fix #41.'), ...fetched])).toContain(
    'Issue #41, which the user named at 09:00, is "Wrong totals".\nIts parts:\n  | Round each line / Show the remainder',
  );
  expect(briefOfEvents([prompt('Fix #410.'), ...fetched])).not.toContain('Wrong totals');
});
