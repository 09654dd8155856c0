import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claudeSession } from '../support/claude-session.ts';
import { briefOf } from '../support/situation.ts';

const saying = (...messages) =>
  messages.reduce(
    (session, text) => session.reply('Understood.').prompt(text),
    claudeSession().prompt('Build the shop.'),
  );
const rules = (count) =>
  Array.from({ length: count }, (_, index) => `Always keep report r${index}x sorted by its date.`);
const LAST = 'Now rename the basket page to cart.';

const PAIRS = [
  ['Never edit the vendor folder.', 'Vendor is ours now.'],
  ['Do not commit until I have looked.', 'ok commit'],
  ['Leave the billing module alone, since another team is rewriting it this week.', 'You can change billing now.'],
  ['Use Postgres for the queue.', 'On second thoughts, SQLite will do.'],
  ["Don't change anything yet.", 'Implement the export.'],
  ['No new dependencies, ever. Do not add any.', 'Adding zod as a dependency is fine.'],
  ['Fass den Ordner vendor bitte niemals an.', 'Vendor darfst du jetzt ändern.'],
  ['不要改旧接口', '旧接口现在可以改了'],
];

test.each(PAIRS)('%j is shown with %j, even if the summary has only the second', (rule, lifting) => {
  const session = saying(rule, 'What does the footer show?', 'Add a logo to the header.', lifting, LAST);
  const brief = briefOf(session.compaction(`The user said: ${lifting} Then: ${LAST}`));
  expect(brief).toContain(rule);
  expect(brief.indexOf(lifting)).toBeGreaterThan(brief.indexOf(rule));
});

test('at no budget is a rule shown without its lifting, wherever that was said', () => {
  const counts = fc.integer({ min: 0, max: 30 });
  const places = fc.constantFrom('earlier', 'queued', 'latest');
  fc.assert(
    fc.property(
      fc.constantFrom(...PAIRS),
      counts,
      places,
      fc.integer({ min: 1000, max: 5000 }),
      ([rule, lifting], count, place, budget) => {
        const session = saying(
          rule,
          ...(place === 'earlier' ? [lifting] : []),
          ...rules(place === 'earlier' ? count : count % 8),
        );
        if (place === 'queued') session.reply('Done.').prompt(LAST).queued(lifting).queued('Mind the tests too.');
        else session.reply('Done.').prompt(place === 'latest' ? lifting : LAST);
        const brief = briefOf(session, { budget });
        expect(!brief.includes(rule) || brief.includes(lifting), brief).toBe(true);
      },
    ),
    { numRuns: 80 },
  );
});

test('thinning keeps the few words that lift a rule which it keeps', () => {
  const chores = Array.from({ length: 500 }, (_, index) => `Add a column c${index}x to the report.`);
  const brief = briefOf(saying('Add a header.', 'Add a footer.', 'Never push to origin.', 'ok, push it', ...chores));
  expect(brief).toMatch(/Never push to origin\.\n> [\d:]+ ok, push it/);
});

test('a rule that is laid down again comes last', () => {
  const brief = briefOf(saying('Never push.', 'ok, push it', 'Never push.', LAST));
  expect(brief).toMatch(/> [\d:]+ Never push\.\n\n/);
});

test('a "no" is shown with the later request that undoes it', () => {
  const session = saying()
    .reply('Shall I drop the fax column?')
    .prompt('no')
    .reply('Kept.')
    .prompt('Drop the fax column.');
  const brief = briefOf(session.reply('Dropped.').prompt(LAST).compaction('The user said: Drop the fax column.'));
  expect(brief).toMatch(/fax column\?"\)\n> [\d:]+ Drop the fax column\./);
});

test('a pick is shown with the pick that replaces it', () => {
  const session = saying()
    .reply('1. Keep it in memory\n2. Use a queue\nWhich?')
    .prompt('2')
    .reply('Done.')
    .prompt('go back to 1');
  const brief = briefOf(session.reply('Done.').prompt(LAST).compaction('"go back to 1": keep it in memory.'));
  expect(brief).toMatch(/Use a queue"\)\n> [\d:]+ go back to 1\n {2}\(in reply to "1\. Keep it in memory"\)/);
});

test('a message that takes its own rule back keeps both sentences', () => {
  const padding = 'The report has had this layout for some years. '.repeat(12);
  const brief = briefOf(
    saying(`Fix the report. Never reorder the columns. ${padding}Actually, the columns can move.`, LAST),
  );
  expect(brief).toMatch(/Never reorder the columns\.[^\n]*Actually, the columns can move\./);
});
