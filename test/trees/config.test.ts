import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../src/config/load.ts';
import { HAS_SYMLINKS } from '../support/platform.ts';
import { repository } from './support.ts';

const MAIN = { budget: 7000, commands: { checks: ['./verify.sh'] } };

function withTree(main = {}) {
  const box = repository();
  const tree = box.workTree('refunds');
  box.write('.dogear.json', { ...MAIN, ...main });
  return { box, tree, load: () => loadConfig(tree, box.env) };
}

test("the work tree's own file wins over the main checkout's, and adds to its lists", async () => {
  const { box, tree, load } = withTree();
  expect((await load()).config.budget).toBe(7000);
  box.write(join(tree, '.dogear.json'), { budget: 3000, commands: { checks: ['./smoke.sh'] } });
  expect((await load()).config).toMatchObject({ budget: 3000, commands: { checks: ['./verify.sh', './smoke.sh'] } });
  const { findings } = JSON.parse(box.run(['doctor', '--json'], { cwd: tree }).stdout);
  expect(findings.filter(({ subject }) => subject === 'Configuration').map(({ message }) => message)).toEqual([
    expect.stringContaining(join(box.project, '.dogear.json')),
    expect.stringContaining(join(tree, '.dogear.json')),
  ]);
});

test.each([
  ['2', '.changeset/a.md'],
  ['3', '.changeset/a.md'],
  ['4', '.changeset/a.md'],
  ['4', '.dockerignore'],
  ['4', 'README.md'],
])('a tracked file stays with its branch: index version %s, beside %s', async (version, neighbour) => {
  const { box, load } = withTree();
  for (const path of [neighbour, 'sub/.dogear.json']) box.git('add', box.write(path, '{}'));
  box.git('update-index', '--index-version', version);
  expect((await load()).config.budget).toBe(7000);
  box.git('add', ...(version === '3' ? ['--intent-to-add'] : []), '.dogear.json');
  expect((await load()).config.budget).toBe(5000);
});

test.runIf(HAS_SYMLINKS)('a link to the file counts once', async () => {
  const { box, tree, load } = withTree();
  symlinkSync(join(box.project, '.dogear.json'), join(tree, '.dogear.json'));
  expect(await load()).toMatchObject({ config: MAIN, mistakes: [] });
});

test("it has the limits of any project's file", async () => {
  const { config, mistakes } = await withTree({ start: [{ command: 'make' }] }).load();
  expect(config.start).toEqual([]);
  expect(mistakes).toEqual([expect.stringContaining('A project cannot set it')]);
});

test("its guards protect the work tree's files", () => {
  const { box, tree } = withTree({
    guards: { rules: [{ name: 'legacy', reason: 'It is frozen.', edit: ['old/**'] }] },
  });
  const { hook } = box.session(tree, 'Add refunds');
  const writing = (path) =>
    hook({
      hook_event_name: 'PreToolUse',
      tool_name: 'Write',
      tool_input: { file_path: join(tree, path), content: '' },
    });
  expect(writing('old/tax.js')).toContain('It is frozen.');
  expect(writing('new/tax.js')).toBe('');
});
