import { expect, test } from 'vitest';
import { claudeSession } from '../support/claude-session.ts';
import { briefOf, situationOf } from '../support/situation.ts';

const PURPOSE = 'Add refunds to the checkout of the shop.';
const LAST = 'Now rename the basket page to cart.';
const padding = (count) => 'The export has one more column than the old report had. '.repeat(count);
const saying = (...messages) =>
  [...messages, LAST].reduce((session, text) => session.reply('Done.').prompt(text), claudeSession().prompt(PURPOSE));
const after = (summary, ...messages) => briefOf(saying(...messages).compaction(`${PURPOSE} ${summary}`));

test('a summary that has everything leaves only the request', () => {
  const brief = after(
    '"Never touch the ledger." A logo was added to the header.',
    'Never touch the ledger.',
    'Add a logo to the header.',
  );
  expect(brief).toContain(`> ${LAST}`);
  expect(brief).not.toContain('said earlier');
});

test.each([
  ['Never touch the ledger.', 'The ledger is not to be touched.'],
  ['Never touch the table users_a.', 'Never touch the table users_b.'],
  ['Keep the batch size < 50.', 'Keep the batch size > 50.'],
])('the rule %j is not held by %j', (rule, summary) => {
  expect(after(summary, rule)).toContain(rule);
});

test('answered questions and finished chores are left out, and the purpose is not', () => {
  const brief = briefOf(
    saying('What does the mailer send?', 'Fix the typo in the footer.').compaction('Some work was done.'),
  );
  expect(brief).toContain(PURPOSE);
  expect(brief).not.toMatch(/mailer|typo/);
});

test('of a long message, the rules that the summary lacks are chosen', () => {
  const brief = after(
    'Do not add a dependency.',
    `Fix the export. Do not add a dependency. ${padding(9)}Always write dates in UTC.`,
  );
  expect(brief).toContain('Fix the export. […] Always write dates in UTC.');
});

test('a sentence stays under its own number and its own lead-in', () => {
  const list = `Work through these.\n1. Fix the header. ${padding(5)}\n2. Fix the footer. ${padding(5)}Never minify it.`;
  expect(after('', list)).toContain('2. Fix the footer. […]');
  const bans = `Tidy the code. ${padding(9)}\nDo not touch:\n- the ledger\n- the mailer`;
  expect(after('', bans)).toContain('Do not touch:\n>   - the ledger\n>   - the mailer');
});

const LOG = [
  'npm warn deprecated left-pad@1.0.0: Do not use this package',
  '10:02:11 ERROR build stopped',
  'You must never run this as root',
  '    at build (/app/build.js:4:1)',
  'Error: exit 1',
].join('\n');

test('a log from an ended turn is no rule, and what was said under it is', () => {
  const brief = after('', `The build broke:\n${LOG}\n\nNever skip the type check.`);
  expect(brief).toContain('Never skip the type check.');
  expect(brief).not.toMatch(/left-pad|as root/);
});

test('a request that is mostly a log keeps its opening and what was asked', () => {
  const request = `${`${LOG}\n`.repeat(60)}\nWhy does the build stop?`;
  expect(briefOf(claudeSession().prompt(request))).toMatch(
    /> npm warn deprecated left-pad.*\n> Why does the build stop\?\n/,
  );
});

test('a long request is named tersely if the summary or the host has it, and else in full', () => {
  const request = `Move the export of the monthly report into a background job. ${padding(6)}Mail the result to the owner as a spreadsheet.`;
  const session = () => claudeSession().prompt(request);
  const terse = 'into a background job. […]\n';
  expect(briefOf(session().compaction(request))).toContain(terse);
  expect(briefOf(session(), { keptPromptBytes: 1000 })).toContain(terse);
  expect(briefOf(session(), { keptSince: 0 })).toContain(terse);
  expect(briefOf(session().compaction('Some work was done.'))).toContain(request);
});

test('a host that keeps the prompts still lacks what they answered', () => {
  const session = claudeSession()
    .prompt(PURPOSE)
    .reply('Shall I drop the fax column?')
    .prompt('no')
    .reply('Kept.')
    .prompt(LAST);
  expect(briefOf(session, { keptPromptBytes: 1000 })).toContain('fax column');
  expect(briefOf(session, { keptSince: situationOf(session).state.messages[0].at })).not.toContain('fax column');
});

test('a rule that wraps over two lines is quoted whole', () => {
  const rule = 'Never write to the ledger from the export job or from any of the\nnightly reports without a lock.';
  expect(after('', `Fix the export. ${padding(9)}\n${rule}`)).toContain(rule.replace('\n', ' '));
});

test('thoughts on lines of their own stay apart', () => {
  const lines = ['never write to the ledger from the export job or the nightly reports', 'always use cents'];
  expect(after('', lines.join('\n'))).toContain(lines.join('\n>   '));
});

test("the agent's words that were pasted back with a question are not the user's rule", () => {
  const claim = 'A refund should be booked on the day of the original order.';
  const session = claudeSession().prompt(PURPOSE).reply(claim).prompt(`${claim}\n\nIs that so?`).reply('No.');
  expect(briefOf(session.prompt(LAST).compaction(PURPOSE))).not.toContain('be booked');
  expect(after('', `Can you explain this:\n\n${claim}`)).not.toContain('be booked');
  expect(after('', claim)).toContain('be booked');
});

test.each([
  "let's run the linter on the mailer",
  'can you look at the last invoice and make sure the total is right?',
  `The install stopped, and I have no idea what to do about it. ${padding(4)}\nResolving packages\nLinking binaries`,
])('%j does not outlast its turn', (text) => {
  expect(after('', text)).not.toContain('said earlier');
});
