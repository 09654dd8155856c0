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
    "**Work remains: 1 file changed, 1 check failed, 1 task open, 1 check stale, 1 question waiting.** On main with no commit yet, 1 file uncommitted. This clone does not have the session's commits, so they were not checked.

    ## Asked

    - Add refunds.  
      Keep amounts in cents.

    ## Marked done

    - Refund model

    ## Files

    - \`src/refunds.ts\` (new)
    - 1 file outside the project

    ## Commits

    - 2 Mar 10:00 commit 4be91c2 "Refunds"

    ## Checks

    - **Stale:** \`npm test\` passed at 2 Mar 10:00 (4 passed), but refunds.ts changed after that
    - **Failed:** \`npm run lint\` failed at 2 Mar 10:00: "error: unused variable"

    ## Still open

    - Export column
    - The agent asked: Shall I push?

    _Written by dogear from the session's transcript in Claude Code, as of 10:00 on 2 Mar 2026 (UTC)._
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
  expect(report).toMatch(/Request 0:[\s\S]+Request 299:.*\n- _\d+ other requests and answers are left out/);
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

test.each([
  ['Finished: 1 file changed.', (s) => s.bash('npm test', '2 passed').reply('Done.')],
  ['Finished: 1 file changed, 1 check stale.', (s) => s.bash('npm test', '2 passed').edit('a.ts').reply('Done.')],
  ['Work remains: 1 file changed, 1 task open.', (s) => s.todos({ Export: 'pending' }).reply('Done.')],
  ['Work remains: 1 file changed, 1 check failed.', (s) => s.bash('npm test', '1 failed', 1).reply('Done.')],
  [
    'Work remains: 1 file changed, 1 action failed.',
    (s) => s.bash('git push', 'error: failed to push some refs', 1).reply('Done.'),
  ],
  ['Stopped: 1 file changed, 1 question waiting.', (s) => s.reply('Shall I round up?')],
  ['Stopped: 1 file changed, 1 job with no result.', (s) => s.background('npm test').reply('Started.')],
  [
    'Stopped: 1 file changed, 1 earlier failure not rerun.',
    (s) =>
      s
        .bash('npm run test:e2e', '1 failed', 1)
        .edit('a.ts')
        .bash('npx vitest run a.test.ts', '2 passed')
        .reply('Done.'),
  ],
])('the headline is "%s"', (headline, work) => {
  const box = configuredBox();
  utimesSync(box.write('a.ts', ''), 0, 0);
  work(box.session.prompt('Add refunds').write('a.ts'));
  expect(reportOf(box).split('**')[1]).toBe(headline);
});

function askedOf(box) {
  return /## Asked\n\n(.*?)\n\n/s.exec(reportOf(box))[1].replaceAll('  \n  ', ' | ').split('\n');
}

test('answers come with their questions, and chatter is left out', () => {
  const box = configuredBox();
  box.session
    .prompt('Add refunds to the checkout page')
    .answer('Which rounding should refunds use?', 'Half to even')
    .write('a.ts')
    .reply('Refunds are in. Shall I also add a refund column to the export?')
    .prompt('yes')
    .edit('a.ts')
    .reply('Added.')
    .prompt('why is the ledger a map?')
    .reply('For speed.')
    .prompt('thanks')
    .reply('Welcome.')
    .prompt('Never log card numbers.')
    .reply('Noted.')
    .prompt('can you look at the last CI run')
    .reply('It is green.')
    .prompt('commit this and open a draft PR')
    .reply('Done.')
    .prompt('continue');
  expect(askedOf(box)).toEqual([
    '- Add refunds to the checkout page',
    '- Which rounding should refunds use? | _Answer:_ Half to even',
    expect.stringMatching(/^- _Said yes to:_ .*add a refund column to the export\?$/),
    '- Never log card numbers.',
  ]);
});

test('a pasted log is left out, a message sent again is quoted once, and a rule comes with the words that lift it', () => {
  const box = configuredBox();
  const log = '2026-03-02T10:00:01Z ERROR [pool] timeout=30 at db.js:12:4\n'.repeat(8);
  box.session
    .prompt('Fix the timeouts in the nightly export job')
    .interrupt()
    .prompt(`Please fix the timeouts in our nightly export job.\n\n${log}\nDo not touch the schema.`)
    .write('a.ts')
    .reply('Done.')
    .prompt('Actually, you can touch the schema after all.')
    .reply('Fine.');
  expect(askedOf(box)).toEqual([
    '- Please fix the timeouts in our nightly export job. … | Do not touch the schema.',
    '- Actually, you can touch the schema after all.',
  ]);
});

test('scratch files, old servers and the call that prints the report are not part of the work', () => {
  const box = configuredBox();
  box.session.prompt('Start the shop').background('npm run dev').reply('Up.');
  box.session.prompt('Add refunds').write('a.ts').write('/tmp/body.md');
  box.session.call('Bash', { command: 'gh pr create --title Refunds --body "$(dogear report)"' });
  expect(reportOf(box)).not.toMatch(/Still open|Actions|outside the project/);
});

test.each([
  ['/Users/quillon/shop', '/Users/quillon'],
  ['/home/quillon/code/shop', '/home/quillon'],
  ['C:\\Users\\quillon\\shop', 'C:\\Users\\quillon'],
])('neither the home folder of %s nor a secret is shown', (folder, home) => {
  const box = configuredBox();
  const token = `ghp_${'a1B2'.repeat(9)}`;
  box.session
    .moveTo({ folder })
    .prompt(`Move the rates from ${home}/rates.csv to ${folder}/rates.ts for the /home/feed page, with ${token}`)
    .write(`${folder}/rates.ts`)
    .bash(`npm test -- --config=${home}/jest.json`, `Error: cannot read ${home}/jest.json`, 1)
    .reply(`Is ${home}/.claude/projects/${folder.replace(/\W/g, '-')}/notes.md still needed?`);
  for (const text of [reportOf(box), reportOf(box, '--json')]) {
    expect(text).not.toMatch(/quillon|a1B2/);
    expect(text).toContain('~/rates.csv to rates.ts for the /home/feed page');
  }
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
  '>',
  '(',
  ')',
  '.',
  '"',
  ':',
  '__',
  '&#35;',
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

test('work in a second work tree is listed under that tree, and many files by folder', () => {
  const box = configuredBox();
  box.session.moveTo({ folder: '/srv/shop' }).prompt('Add refunds');
  box.session.bash('git worktree add ../shop-refunds -b refunds', "Preparing worktree (new branch 'refunds')");
  for (let part = 0; part < 13; part++) box.session.write(`/srv/shop-refunds/src/part-${part}.ts`);
  box.session.bash('cd /srv/shop-refunds && git commit -am Refunds', '[refunds 4be91c2] Refunds').reply('Done.');
  const report = reportOf(box);
  expect(report).toContain('**Finished: 13 files changed.**');
  expect(report).toContain('- In `../shop-refunds`:\n  - `src/`: `part-0.ts` (new), `part-1.ts` (new),');
});

test('a todo list that the work left behind is dated, and is not taken for finished or for open', () => {
  const box = configuredBox();
  box.session.prompt('Add refunds').todos({ 'Export column': 'pending' });
  for (let step = 0; step < 4; step++)
    box.session.bash(`git commit -am Step${step}`, `[main 4be91c${step}] Step${step}`);
  box.session.reply('Done.');
  expect(reportOf(box)).toMatch(
    /^\*\*Stopped: 1 old todo not ticked\.[\s\S]+updated at 2 Mar 10:00, so some may be done/,
  );
});
