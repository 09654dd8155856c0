// What people really type.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HAS_SYMLINKS } from '../support/platform.ts';
import { sandbox } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';

const texts = (notes) => notes.map(({ text }) => text);

test('words may start with a dash, while a mistyped option is still refused', () => {
  const box = sandbox();
  const pins = ['--force is banned', '- Use cents', '-V is not verbose'];
  for (const text of pins) box.run(['pin', text, '--project']);
  box.run(['pin', '--', '--no-verify']);
  expect(box.run(['pin', 'A rule.', '--sesion']).stderr).toContain('Did you mean --session?');
  expect(texts(box.json(['pin']))).toEqual([...pins, '--no-verify']);
  expect(box.json(['task', 'add', '--dry-run is missing']).text).toBe('--dry-run is missing');
});

test('`pin list` and `pin --session ID` list the pins and add none', () => {
  const it = scene();
  it.session.prompt('Add refunds.');
  it.save();
  it.box.run(['pin', '--session', 'Use cents.']);
  expect(texts(it.box.json(['pin', 'list']))).toEqual(['Use cents.']);
  expect(texts(it.box.json(['pin', '--session', it.session.sessionId]))).toEqual(['Use cents.']);
});

test('what was meant as a file is pinned as one or refused, never as words', () => {
  const box = sandbox({ git: true });
  for (const path of ['docs/a.md', 'docs/b.md', 'src/a.ts']) box.write(path, 'Text.');
  expect(box.json(['pin', 'docs/a.md'], { cwd: join(box.project, 'src') })).toMatchObject({
    kind: 'file',
    text: 'docs/a.md',
  });
  expect(box.run(['pin', 'src/b.ts']).stderr).toContain('There is no file');
  expect(box.run(['pin', 'docs/']).stderr).toContain('is a folder');
  expect(box.run(['pin', 'docs/a.md', 'docs/b.md']).stderr).toContain('one file at a time');
  for (const text of ['Next.js', 'https://example.com/a.html', '不要修改src/a.ts'])
    expect(box.json(['pin', text])).toMatchObject({ kind: 'pin', text });
});

test('a file and the words of its name are two pins', () => {
  const box = sandbox({ git: true });
  box.write('PLAN.md', 'Text.');
  for (const args of [['PLAN.md'], ['--text', 'PLAN.md'], ['--text', 'PLAN.md']]) box.run(['pin', ...args]);
  expect(box.json(['pin']).map(({ kind }) => kind)).toEqual(['file', 'pin']);
});

test('a task is added once until it is finished, and is found by any of its words', () => {
  const box = sandbox();
  const add = () => box.json(['task', 'add', 'Write the migration']).id;
  const id = add();
  expect(add()).toBe(id);
  expect(box.json(['task', 'done', 'write', 'migration'])).toMatchObject({ id, status: 'done' });
  expect(add()).not.toBe(id);
});

test('adding a task names a broken configuration', () => {
  const box = sandbox();
  box.write('.dogear.json', '{ "secretPatterns": [');
  expect(box.run(['task', 'add', 'Ship it']).stderr).toContain('.dogear.json');
});

test('`help` works, and a mistyped subcommand gets the choices', () => {
  const box = sandbox();
  expect(box.run(['help', 'pin']).stdout).toContain('dogear pin docs/refunds.md');
  expect(box.run(['task', 'rm', 'x'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("unknown command 'rm'. Choose from: list, add, start, done, drop."),
  });
  expect(box.run(['guard', 'of']).stderr).toContain("unknown command 'of'");
});

test('sessions shows the first request with no hook having run, and wide letters fit the line', () => {
  const it = scene();
  it.session.prompt('退款'.repeat(70)).reply('Done.').prompt('Add refunds.');
  it.save();
  // Of 80 columns, the id and dates take 34.
  expect(it.box.run(['sessions']).stdout).toMatch(/, live {2}[退款]{22}…\n/);
  expect(it.box.json(['sessions'])).toMatchObject([{ request: 'Add refunds.' }]);
});

test.runIf(HAS_SYMLINKS)(
  'diff finds a file from a subfolder when the transcript spells the project through a link',
  () => {
    const box = sandbox({ git: true });
    const link = join(box.home, 'link');
    symlinkSync(box.project, link);
    const it = scene({ box, folder: link });
    it.session.prompt('Add refunds.').read('docs/spec.md', it.put('docs/spec.md', 'Round up.\n'));
    it.save();
    box.write('docs/spec.md', 'Round down.\n');
    expect(box.run(['diff', 'spec.md'], { cwd: join(link, 'docs') }).stdout).toContain('+Round down.');
  },
);

test('search takes symbols as typed', () => {
  const it = scene();
  it.session.prompt('Port it to C++.').bash('cat a.c', 'call(() => 1)');
  it.save();
  expect(it.box.json(['log', 'C++'])).toMatchObject([{ excerpts: ['Port it to C++.'] }]);
  expect(it.box.json(['log', '=>'])).toMatchObject([{ excerpts: ['call(() => 1)'] }]);
});

test('search leaves out a secret file that a grep, a diff, a heredoc or an MCP call shows', () => {
  const it = scene();
  it.session
    .prompt('Find the colour.')
    .bash('grep -rnC1 COLOUR .', './.env:2:COLOUR=teal\n./.env-3-TRIM=teal\n./a.css:1:color: teal')
    .bash('git diff', 'diff --git a/.env b/.env\n@@ -1 +1 @@\n+SHADE=teal\ndiff --git a/b.css b/b.css\n+fill: teal')
    .bash('cat > .env <<EOF\nHUE=teal\nEOF')
    .tool('mcp__files__read', { path: '/srv/.env' }, 'TINT=teal');
  it.save();
  const excerpts = it.box.json(['log', 'teal']).flatMap((hit) => hit.excerpts);
  expect(excerpts.sort()).toEqual(['+fill: teal', './a.css:1:color: teal']);
});
