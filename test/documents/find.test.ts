import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { MAX_TEXT_BYTES, readTextFile } from '../../src/disk/text-file.ts';
import { classifyDocument } from '../../src/documents/classify.ts';
import { findDocuments } from '../../src/documents/find.ts';
import { sandbox } from '../support/sandbox.ts';

function project(paths, contents = {}) {
  const box = sandbox({ name: 'shop (new) [1]' });
  for (const path of paths) box.write(path, 'Text\n');
  for (const [path, content] of Object.entries(contents)) box.write(path, content);
  const settings = (documents) => ({ include: [], exclude: [], ...documents });
  return {
    ...box,
    link: (path, target) => symlinkSync(target, join(box.project, path)),
    classify: (path, documents?) => classifyDocument(box.project, join(box.project, path), settings(documents)),
    async find(documents?) {
      const found = await findDocuments(box.project, settings(documents));
      return Object.fromEntries(
        found.map(({ path, role, configured }) => [relative(box.project, path), configured ? `${role}!` : role]),
      );
    },
  };
}

test('finds documents in the usual places, and nothing else', async () => {
  const expected = {
    'AGENTS.md': 'instructions',
    '.github/copilot-instructions.md': 'instructions',
    'task_plan.md': 'plan',
    'docs/plans/refunds.md': 'plan',
    'docs/adr/0002-task-queue.md': 'decision',
    'specs/004-tax/spec.md': 'spec',
    'specs/004-tax/tasks.md': 'plan',
    '.kiro/specs/search/design.md': 'spec',
    'scripts/ralph/prd.json': 'plan',
    '.beads/issues.jsonl': 'plan',
    '.taskmaster/tasks/tasks.json': 'plan',
  };
  const others = ['README.md', 'docs/planet.md', 'specs/a.ts', 'src/plan.md', 'openspec/changes/archive/a/tasks.md'];
  expect(await project([...Object.keys(expected), ...others]).find()).toEqual(expected);
});

test.each([2, 30])('looks equally deep into a folder of %i features', async (count) => {
  const specs = Array.from({ length: count }, (_, n) => `specs/${n}/spec.md`);
  const found = await project([...specs, 'specs/0/a/b/near.md', 'specs/0/a/b/c/far.md']).find();
  expect(Object.keys(found).sort()).toEqual([...specs, 'specs/0/a/b/near.md'].sort());
});

test('front matter opts a file in or out', async () => {
  const box = project([], {
    'docs/tax.md': '\ufeff---\r\ndogear: true\r\n---\r\n',
    'PLAN.md': '---\ntitle: broken: yaml\ndogear: false\n---\n',
    'TODO.md': '---\na: 1\n---\ndogear: false\n',
  });
  expect(await box.find()).toEqual({ 'docs/tax.md': 'other!', 'TODO.md': 'plan' });
});

test.each([
  'app/(shop)/[id]/api.yaml',
  './app/',
  'app\\(shop)\\**\\*.yaml',
  '**/*.{yaml,yml}',
  'app/*/[id]',
  '{app,lib}/**',
])('the glob %s means the same when finding, classifying and excluding', async (glob) => {
  const path = 'app/(shop)/[id]/api.yaml';
  const box = project([path]);
  expect(await box.find({ include: [glob] })).toEqual({ [path]: 'other!' });
  expect(await box.classify(path, { include: [glob] })).toMatchObject({ configured: true });
  expect(await box.find({ include: [path], exclude: [glob] })).toEqual({});
});

test('ignored folders, binary files and secret files stay out even when included', async () => {
  const box = project(
    ['node_modules/a/PLAN.md', 'dist/a.md', 'docs/plans/a.md', '.env', 'docs/build/a.md', 'TODO.md'],
    {
      '.gitignore': 'plans/\nTODO.md\n',
      'PLAN.md': Buffer.from([65, 0]),
      'big.png': Buffer.alloc(MAX_TEXT_BYTES + 1),
    },
  );
  const found = await box.find({ include: ['**'], exclude: ['.gitignore'] });
  expect(found).toEqual({ 'docs/build/a.md': 'other!', 'TODO.md': 'plan!' });
});

test('follows only links that stay in the project and lead to documents', async () => {
  const box = project(['AGENTS.md', '.env', '../private/plan.md', 'specs/a/spec.md']);
  box.link('CLAUDE.md', 'AGENTS.md');
  box.link('TODO.md', '.env');
  box.link('PLAN.md', '../private/plan.md');
  box.link('plans', '../private');
  box.link('specs/a/loop', '..');
  execFileSync('mkfifo', [join(box.project, 'ROADMAP.md')]);
  const found = await box.find({ include: ['{plans,x}/*', '.{.,}/private/*'] });
  expect(Object.keys(found)).toEqual(['AGENTS.md', 'CLAUDE.md', 'specs/a/spec.md']);
  expect(await box.classify('plans/gone.md')).toBeUndefined();
});

test("over the limit, the root's documents stay", async () => {
  const many = ['plans', 'specs', 'adr'].flatMap((folder) => Array.from({ length: 60 }, (_, n) => `${folder}/${n}.md`));
  const found = Object.keys(await project([...many, 'TODO.md']).find());
  expect(found).toHaveLength(100);
  expect(found).toContain('TODO.md');
});

test('a Markdown file that was used counts anywhere in the project, even when it has gone or is huge', async () => {
  const box = project(['src/notes.md', 'src/a.ts', '../outside.md'], { 'big.md': 'a'.repeat(MAX_TEXT_BYTES + 1) });
  const path = join(box.project, 'src/notes.md');
  expect(await box.classify('src/notes.md')).toEqual({ path, role: 'other', configured: false });
  expect(await box.classify('gone/plan.md')).toMatchObject({ role: 'plan' });
  expect(await box.classify('big.md')).toMatchObject({ role: 'other' });
  expect(await box.classify('src/a.ts')).toBeUndefined();
  expect(await box.classify('../outside.md')).toBeUndefined();
});

test('text is read with plain line feeds, or skipped with the reason', () => {
  const box = sandbox();
  expect(readTextFile(box.write('a.md', '\ufeffa\r\nb\r\n'))).toEqual({ text: 'a\nb\n' });
  expect(readTextFile(box.write('b.md', 'b'.repeat(MAX_TEXT_BYTES + 1)))).toEqual({ skipped: 'too large' });
  expect(readTextFile(box.write('c.md', 'c\0'))).toEqual({ skipped: 'binary' });
  expect(readTextFile(box.project)).toEqual({ skipped: 'missing' });
});
