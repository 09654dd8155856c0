import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { MAX_TEXT_BYTES, readTextFile } from '../../src/disk/text-file.ts';
import { classifyDocument } from '../../src/documents/classify.ts';
import { findDocuments } from '../../src/documents/find.ts';
import { ignoredFolders } from '../../src/documents/ignored-folders.ts';
import { Problems } from '../../src/runtime/problems.ts';
import { HAS_FIFOS, HAS_SYMLINKS, slashed } from '../support/platform.ts';
import { sandbox } from '../support/sandbox.ts';

function project(paths, contents = {}) {
  const box = sandbox({ name: 'shop (new) [1]' });
  for (const path of paths) box.write(path, 'Text\n');
  for (const [path, content] of Object.entries(contents)) box.write(path, content);
  const settings = (documents) => ({ include: [], exclude: [], ...documents });
  return {
    ...box,
    link: (path, target) => symlinkSync(target, join(box.project, path)),
    classify: (path, documents?) =>
      classifyDocument(
        box.project,
        join(box.project, path),
        settings(documents),
        ignoredFolders(box.project, new Problems()),
      ),
    async find(documents?) {
      const found = await findDocuments(box.project, settings(documents), new Problems());
      return Object.fromEntries(
        found.map(({ path, role, configured }) => [
          slashed(relative(box.project, path)),
          configured ? `${role}!` : role,
        ]),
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

test('looks four levels into a usual folder', async () => {
  const specs = Array.from({ length: 30 }, (_, n) => `specs/${n}/spec.md`);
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
      'small.png': Buffer.from([65, 0]),
      'big.png': Buffer.alloc(MAX_TEXT_BYTES + 1),
    },
  );
  const found = await box.find({ include: ['**'], exclude: ['.gitignore'] });
  expect(found).toEqual({ 'docs/build/a.md': 'other!', 'TODO.md': 'plan!' });
});

test.runIf(HAS_SYMLINKS)('follows only links that stay in the project and lead to documents', async () => {
  const box = project(['AGENTS.md', '.env', '../private/plan.md', 'specs/a/spec.md']);
  box.link('CLAUDE.md', 'AGENTS.md');
  box.link('TODO.md', '.env');
  box.link('PLAN.md', '../private/plan.md');
  box.link('plans', '../private');
  box.link('specs/a/loop', '..');
  if (HAS_FIFOS) execFileSync('mkfifo', [join(box.project, 'ROADMAP.md')]);
  const found = await box.find({ include: ['{plans,x}/*', '.{.,}/private/*'] });
  expect(Object.keys(found)).toEqual(['AGENTS.md', 'CLAUDE.md', 'specs/a/spec.md']);
  expect(await box.classify('plans/gone.md')).toBeUndefined();
});

test.runIf(HAS_SYMLINKS)('searches a usual folder that is a link within the project', async () => {
  const box = project(['handbook/PLAN.md', 'handbook/plans/tax.md']);
  box.link('docs', 'handbook');
  expect(Object.keys(await box.find())).toEqual(['docs/PLAN.md', 'docs/plans/tax.md']);
});

test.runIf(HAS_SYMLINKS)(
  'searches a usual folder four levels deep, with its hidden folders and linked files',
  async () => {
    const box = project(['specs/a/b/c/near.md', 'specs/a/b/c/d/far.md', 'specs/.drafts/tax.md', 'notes/vat.md']);
    box.link('specs/vat.md', '../notes/vat.md');
    box.link('specs/notes', '../notes');
    expect(Object.keys(await box.find())).toEqual(['specs/vat.md', 'specs/a/b/c/near.md', 'specs/.drafts/tax.md']);
  },
);

test('reads .gitignore as git does', async () => {
  const box = project(['plans/a.md', 'docs/plans/b.md', 'specs/old/c.md', 'specs/new/d.md', 'adr/.../e.md'], {
    '.gitignore': '# plans\r\n/pl[a-z]ns\r\nspecs/*\r\n!specs/new\r\n[z-a\r\n(\r\n',
  });
  expect(Object.keys(await box.find())).toEqual(['docs/plans/b.md', 'specs/new/d.md', 'adr/.../e.md']);
});

test('dependencies and archives in a usual folder do not use up its share', async () => {
  const many = ['node_modules', 'archive'].flatMap((name) =>
    Array.from({ length: 50 }, (_, n) => `specs/${name}/${n}.md`),
  );
  expect(await project([...many, 'specs/a.md']).find()).toEqual({ 'specs/a.md': 'spec' });
});

test('an exclamation mark in the fixed part of a glob is a plain character', async () => {
  const box = project(['PLAN.md', '!drafts/a.md']);
  expect(await box.find({ include: ['!drafts/*.md'] })).toEqual({ 'PLAN.md': 'plan', '!drafts/a.md': 'other!' });
});

test("over the limit, the root's documents stay", async () => {
  const many = ['plans', 'specs', 'adr'].flatMap((folder) => Array.from({ length: 60 }, (_, n) => `${folder}/${n}.md`));
  const found = Object.keys(await project([...many, 'TODO.md']).find());
  expect(found).toHaveLength(100);
  expect(found).toContain('TODO.md');
});

test('a Markdown file that was used counts anywhere in the project, even when it has gone or is huge', async () => {
  const box = project(['src/notes.md', 'src/a.ts', '../outside.md'], { 'big.md': 'a'.repeat(MAX_TEXT_BYTES + 1) });
  const path = slashed(join(box.project, 'src/notes.md'));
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
