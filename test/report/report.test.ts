import { utimesSync } from 'node:fs';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { inertLine, inertText } from '../../src/report/inert.ts';
import { configuredBox } from '../support/user-commands.ts';

const parser = new MarkdownIt({ html: true });
const reportOf = (box, ...flags) => box.run(['report', '--transcript', box.saveTranscript(), ...flags]).stdout;

test('a report says what was asked, done, changed, checked, sent and left open', () => {
  const box = configuredBox();
  utimesSync(box.write('src/refunds.ts', ''), 0, 0);
  box.session
    .prompt('Add refunds.\nKeep amounts in cents.')
    .todos({ 'Refund model': 'completed', 'Export column': 'pending' })
    .write('src/refunds.ts')
    .write('/elsewhere/private-notes.md')
    .bash('npm test', 'Tests: 4 passed')
    .edit('src/refunds.ts')
    .bash('npm run lint', 'error: unused variable', 1)
    .bash('git commit -am Refunds', '[main 4be91c2] Refunds')
    .reply('Shall I push?');
  expect(reportOf(box)).toMatchInlineSnapshot(`
    "**Finished: 1 file changed, 1 check failed, 1 check stale, 1 task open, 1 question waiting.** On main with no commit yet, 1 file uncommitted. This clone does not have the session's commits, so they were not checked.

    ## Asked

    - Add refunds.  
      Keep amounts in cents.

    ## Marked done

    - Refund model

    ## Files

    - \`src/refunds.ts\` (new)
    - 1 file outside the project

    ## Checks

    - **Stale:** \`npm test\` passed at 10:00 (4 passed), but refunds.ts changed after that
    - **Failed:** \`npm run lint\` failed at 10:00: "error: unused variable"

    ## Actions

    - 10:00 commit 4be91c2 "Refunds"

    ## Still open

    - Export column
    - The agent asked: Shall I push?

    _Written by dogear from the session's transcript, as of 10:00 on 2 Mar._
    "
  `);
  expect(JSON.parse(reportOf(box, '--json'))).toMatchObject({
    checks: [{ outcome: 'ok', changedSince: ['src/refunds.ts'] }, { outcome: 'failed' }],
    actions: [{ kind: 'commit', receipt: '4be91c2' }],
    open: { tasks: ['Export column'], question: 'Shall I push?' },
  });
});

test('changes that nothing checked are said to be unchecked', () => {
  const box = configuredBox();
  box.session.prompt('Add refunds').write('a.ts').interrupt();
  expect(reportOf(box)).toMatch(/^\*\*Interrupted[\s\S]+No check is on record\./);
});

test('a long session fits a pull request, with its first and last request', () => {
  const box = configuredBox();
  for (let turn = 0; turn < 300; turn++)
    box.session
      .prompt(`Request ${turn}: ${'a_b '.repeat(150)}`)
      .write(`src/file-${turn}.ts`)
      .reply('Done.');
  const report = reportOf(box);
  expect(report.length).toBeLessThan(65_536);
  expect(report).toMatch(/Request 0:.*\n- _\d+ more_[\s\S]+Request 299:/);
});

test('mentions and closing keywords in requests, tasks and commits have no effect', () => {
  const box = configuredBox();
  box.session
    .prompt('@team closes #12\n# Title\n<img src=x>')
    .todos({ 'Fixes acme/shop#13': 'pending' })
    .bash('git commit -m x', '[main 4be91c2] Resolves https://example.com/acme/shop/issues/14');
  const rendered = parser.render(reportOf(box));
  expect(rendered).toContain('<code>@team</code> closes <code>#12</code>');
  expect(rendered.replace(/<code>.*?<\/code>/g, '')).not.toMatch(/@|#\d|https:|<img|<h1/);
});

const PARTS = [
  '`',
  '``',
  ' ',
  ' ',
  '\\',
  '*',
  '_',
  '[a](b)',
  '<b>',
  '&amp;',
  '@a',
  '#1',
  '# ',
  '- ',
  '1. ',
  '|',
  '~~',
  '---',
  '=',
  ',',
  'a',
  '\n',
];
const markup = fc
  .array(fc.constantFrom(...PARTS), { minLength: 1, maxLength: 14 })
  .map((parts) => `${parts.join('')}a`);

test.each([inertLine, inertText])('%o yields only plain text and code', (inert) => {
  fc.assert(
    fc.property(markup, (text) => {
      const tokens = parser.parse(inert === inertLine ? `x\n${inert(text)}` : `x ${inert(text)}`, {});
      expect(tokens.map(({ type }) => type)).toEqual(['paragraph_open', 'inline', 'paragraph_close']);
      const { children } = tokens[1];
      for (const { type, content } of children) {
        expect(['text', 'code_inline', 'softbreak']).toContain(type);
        if (type === 'text') expect(content).not.toMatch(/@|#\d/);
      }
      const bare = (words) => words.replace(/[\s`']/g, '');
      expect(bare(children.map(({ content }) => content).join(''))).toBe(bare(`x${text}`));
    }),
    { numRuns: 2000 },
  );
});
