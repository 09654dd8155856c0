import { expect, test } from 'vitest';
import { withContext } from '../../src/brief/words/context.ts';
import { claudeSession } from '../support/claude-session.ts';
import { briefOf, briefOfEvents, situationOf } from '../support/situation.ts';

const start = () => claudeSession().prompt('Speed up the invoice page.');
const lastMessage = (session) => situationOf(session).state.messages.at(-1);
const aboutOf = (reply, answer) => lastMessage(start().reply(reply).prompt(answer)).about;
const movedOn = (session) => session.reply('Done.').prompt('Now rename the basket page to cart.');

const WAYS =
  'There are three ways:\n\n1. Cache the totals.\n2. Index the date column.\n3. Page the list.\n\nWhich one?';

test.each([
  ['2', '2. Index the date column.'],
  ['1-2', '1. Cache the totals. / 2. Index the date column.'],
  ['do 1 and 3', '1. Cache the totals. / 3. Page the list.'],
  ['the second one', '2. Index the date column.'],
  ['the last one please', '3. Page the list.'],
  ['Start a new branch, and then add a fix for #3', '3. Page the list.'],
  ['nimm 2', '2. Index the date column.'],
  ['用方案2', '2. Index the date column.'],
  ['1. Agreed\n3. No, people print it', '1. Cache the totals. / 3. Page the list.'],
])('%j comes with the items that it points to', (answer, about) => {
  expect(aboutOf(WAYS, answer)).toBe(about);
});

test.each([
  'Set the number of retries to 2, and look at the mailer after you have done so.',
  'The server still runs Python 3, so check which driver it has before going on.',
  'Wait 2 seconds between the requests to the tax service, as its manual says.',
  'Leave that for later and start on phase 2 of the migration of the mailer.',
  '1. The linter complains about imports\n2. The branch is behind main and needs a merge',
])('the numbers in %j are no picks', (message) => {
  expect(aboutOf(WAYS, message) ?? '').not.toMatch(/^\d\./);
});

test.each([
  ['| # | Problem |\n|---|---|\n| 1 | Slow query |\n| 2 | Missing index |', 'skip 2', '2 | Missing index'],
  ['### Option A\nA queue.\n1. Add Redis\n### Option B\nA cron job.\n1. Add a timer', 'b', 'Option B / A cron job.'],
  ['Shall I (a) keep the column, or (b) drop it with its data?', 'b', '(b) drop it with its data?'],
  ['- **[K]eep** the draft\n- **[D]iscard** the draft and its images', 'D', '[D]iscard the draft and its images'],
])('a label is found in %j', (reply, answer, about) => {
  expect(aboutOf(reply, answer)).toBe(about);
});

test('the user goes on picking from a list after other replies', () => {
  const session = start().reply(WAYS).prompt('1').reply('Done:\n1. Added a cache.\n2. Cleared it on writes.');
  expect(lastMessage(session.prompt('now 2')).about).toBe('2. Index the date column.');
});

test.each([
  [
    'It is ready. Shall I send the newsletter, or change something (e.g. the subject)?',
    'no',
    /^Shall I send .*subject\)\?$/,
  ],
  ['I would drop the unused audit tables. That frees 4 GB. Shall I do that?', 'yes', /^I would drop the unused audit/],
  [
    'Plan:\n- Move tax to a service\n- Drop the old table\n\nDoes that sound good?',
    'sounds good, but keep the old table',
    /Move tax/,
  ],
  ['I propose to store amounts as cents.', '👍', /amounts as cents/],
  ['The mailer never closes its socket.', 'address it then', /never closes its socket/],
  ['Ich würde die Tabelle kunden_alt löschen. Soll ich das machen?', 'nein', /kunden_alt/],
  ['我建议删除旧的订单表。要继续吗？', '不要', /旧的订单表/],
  [`${'It took a while. '.repeat(900)}\nShall I archive the closed invoices?`, 'no', /^Shall I archive the closed/],
])('the reply %#, answered, keeps its substance', (reply, answer, about) => {
  expect(aboutOf(reply, answer)).toMatch(about);
});

test('a long question from a tool keeps its start and what it asks', () => {
  const question = `The ledger has two rounding modes. ${'Each of them has a history. '.repeat(30)}Shall I drop the older one?`;
  expect(lastMessage(start().answer(question, 'No')).about).toMatch(
    /^The ledger has two .* Shall I drop the older one\?$/,
  );
});

test.each(['no', 'No.', 'нет'])('%j is a decision, and outlasts its turn', (answer) => {
  const session = start().reply('Shall I delete the old invoices?').prompt(answer);
  expect(briefOf(movedOn(session))).toContain(`> 10:00 ${answer}\n  (in reply to "Shall I delete the old invoices?")`);
});

test('leave for one push is not quoted later, and a "no" to nothing known is not either', () => {
  expect(
    briefOf(movedOn(start().reply('Shall I push the invoice branch to the shared remote?').prompt('yes'))),
  ).not.toContain('yes');
  expect(briefOf(movedOn(claudeSession().prompt('no')))).not.toContain('> 10:00 no');
});

test('"again" comes with the request that it repeats', () => {
  const session = start().reply('Done.').prompt('I reset the branch, so do it again');
  expect(withContext(lastMessage(session))).toBe(
    'I reset the branch, so do it again (after the request "Speed up the invoice page.")',
  );
});

test.each(['continue', 'ok, keep going', 'weiter', '继续', 'yes'])(
  '%j leaves the request before it as the latest',
  (nudge) => {
    const session = start().reply('Half is done.').prompt('Why is the query slow?').reply('It scans.').prompt(nudge);
    expect(briefOf(session)).toMatch(new RegExp(`under way\\):\n> Speed up the invoice page.\n> 10:00 ${nudge}\n`));
  },
);

test('a question that got no answer is said to have none, until it has', () => {
  const events = [
    { kind: 'user', form: 'prompt', text: 'Tidy the schema.' },
    { kind: 'unanswered', question: 'Drop the fax column?' },
  ];
  expect(briefOfEvents(events)).toContain('and no answer came: "Drop the fax column?"');
  const answered = briefOfEvents([...events, { kind: 'user', form: 'prompt', text: 'no' }]);
  expect(answered).toContain('> no\n  (in reply to "Drop the fax column?")');
  expect(answered).not.toContain('no answer came');
});

const picking = () => start().reply(WAYS).prompt('2');

test('a pick from a table is paired with its row, and not with an older list', () => {
  const table = '| Way | Effect |\n|---|---|\n| **1. Retry** | Sends it again |\n| **2. Drop** | Logs it |\n\nWhich?';
  expect(lastMessage(picking().reply(table).prompt('1')).about).toBe('1. Retry | Sends it again');
});

test('a new question with options of its own ends the picking from an older list', () => {
  const question = 'A late invoice can be:\n- mailed again\n- dropped\n\nWhat should happen to late invoices?';
  expect(lastMessage(picking().reply(question).prompt('1')).about).toContain('late invoices');
});

test('an offer that names an option comes with that option', () => {
  const reply = 'A. Round each line.\nB. Round the total.\n\nTax offices differ.\n\nShall I go with option B?';
  expect(aboutOf(reply, 'yes')).toContain('B. Round the total.');
});

test('a proposal that was accepted is quoted until it has been carried out', () => {
  const accepted = () => start().reply('Shall I cache the totals in the invoice table?').prompt('yes');
  const briefAfter = (session) => briefOf(movedOn(session).compaction('Speed up the invoice page.'));
  expect(briefAfter(accepted())).toContain('cache the totals');
  expect(briefAfter(accepted().edit('src/invoice.ts'))).not.toContain('cache the totals');
});

const request = (text) => [{ kind: 'turn' }, { kind: 'user', form: 'prompt', text }];

test('an answer that only moves an interview on is left out', () => {
  const brief = briefOfEvents([
    ...request('Plan the new invoice page with me.'),
    { kind: 'user', form: 'answer', text: 'Monthly', about: 'How often are invoices sent?' },
    { kind: 'user', form: 'answer', text: 'Next topic', about: 'More questions on billing, or move on?' },
    ...request('Now rename the basket page to cart.'),
  ]);
  expect(brief).toContain('Monthly');
  expect(brief).not.toContain('Next topic');
});

test('what was asked for in place of a stopped call is kept, though it reads like a chore', () => {
  const brief = briefOfEvents([
    ...request('Speed up the invoice page of the shop.'),
    { kind: 'user', form: 'refusal', text: 'push to the fork', about: 'git push' },
    ...request('Now rename the basket page to cart.'),
    { kind: 'compaction', summary: 'Speed up the invoice page of the shop.' },
  ]);
  expect(brief).toContain('push to the fork');
});

test('a turn that ends on a call has not answered', () => {
  const search = [
    ...request('Does the mailer use the cache?'),
    { kind: 'reply', text: 'Let me look.' },
    { kind: 'result', callId: 'search', output: 'mailer.ts' },
  ];
  const end = { kind: 'turnEnd', interrupted: false };
  expect(briefOfEvents([...search, end])).toContain('ended with no final reply):');
  expect(briefOfEvents([...search, { kind: 'reply', text: 'It does.' }, end])).toContain('answered):');
});
