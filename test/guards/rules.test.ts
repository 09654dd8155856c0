import { describe, expect, test } from 'vitest';
import { example, guarded } from './support.ts';

describe('frozen-code', () => {
  const box = guarded(example('frozen-code'));
  box.commit({ 'src/legacy/tax.js': '' });

  test.each(['src/legacy/new/rates.js', 'api/types.generated.ts', 'src/a/../legacy/tax.js'])(
    'refuses an edit of %s',
    (file_path) => {
      expect(box.refusal('Edit', { file_path })).toMatch(
        /refused changing .*"frozen-code".*Put the change in src\/billing/s,
      );
    },
  );

  test.each([
    'sed -i s/a/b/ src/*/*.js',
    'cd src && echo x >> legacy/tax.js',
    'git mv src/legacy/tax.js lib/',
    'rm -rf src',
  ])('refuses %s', (command) => {
    expect(box.bash(command)).toContain('frozen');
  });

  test('lets reads, copies and other edits through', () => {
    expect(box.refusal('Read', { file_path: 'src/legacy/tax.js' })).toBeUndefined();
    expect(box.refusal('Edit', { file_path: 'src/legacy-notes.md' })).toBeUndefined();
    expect(box.bash('cp src/legacy/tax.js src/billing/tax.js && rm -rf dist')).toBeUndefined();
  });

  test('holds in a linked work tree', () => {
    box.git('worktree', 'add', '../linked');
    const payload = { ...box.payload('Edit', { file_path: 'src/legacy/tax.js' }), cwd: `${box.home}/linked` };
    expect(box.hook('claude', payload, { env: { CLAUDE_PROJECT_DIR: box.project } }).stdout).toContain('deny');
  });
});

test('private-data refuses reads, and frees a file that holds no secrets', () => {
  const box = guarded(example('private-data'));
  expect(box.refusal('Read', { file_path: 'exports/2026/may.csv' })).toContain('same columns');
  expect(box.bash('head exports/may.csv')).toContain('reading exports/may.csv');
  expect(box.bash('column -ts, < exports/may.csv')).toContain('reading exports/may.csv');
  expect(box.bash(`find exports -name '*.csv' | xargs paste`)).toContain('same columns');
  expect(box.bash('cd exports && npm test; docker exec db cat exports/may.csv')).toBeUndefined();
  expect(box.bash('wc -l exports/may.csv; cat .env.test')).toBeUndefined();
});

test('a glob matches in either Unicode form', () => {
  const box = guarded({ guards: { rules: [{ name: 'data', edit: ['src/données'], reason: 'Generated.' }] } });
  const file_path = 'src/données/a.json'.normalize('NFD');
  box.write(file_path, '{}');
  expect(box.refusal('Edit', { file_path })).toContain('Generated.');
  expect(box.bash('rm -r src')).toContain('Generated.');
});

test('forbidden-commands finds the option wherever it stands, and not in a mention', () => {
  const box = guarded(example('forbidden-commands'));
  expect(box.bash('npm test && git -C . push origin main --force')).toContain('Others build on these branches');
  expect(box.bash('git push -uf origin main')).toContain('`git push -f`');
  expect(box.bash('git push --force-with-lease; echo "git push --force"')).toBeUndefined();
});

test('code-index refuses text search only while the index exists', () => {
  const box = guarded(example('code-index'));
  expect(box.bash('rg refund')).toBeUndefined();
  box.write('GTAGS', '');
  expect(box.bash('rg refund')).toContain('global -x');
  expect(box.refusal('Grep', { pattern: 'refund' })).toContain('the tool Grep');
  expect(box.bash('npm test | grep fail')).toBeUndefined();
});

test('a star covers the tools of one MCP server', () => {
  const box = guarded({ guards: { rules: [{ name: 'chat', tools: ['mcp__slack__*'], reason: 'Ask the user.' }] } });
  expect(box.refusal('mcp__slack__list_channels', {})).toContain('Ask the user.');
  expect(box.refusal('mcp__github__list_issues', {})).toBeUndefined();
});

test('a rule covers every work tree of the repository, and no other repository', () => {
  const box = guarded({ guards: { rules: [{ name: 'old', edit: ['src/legacy', '.claude'], reason: 'Frozen.' }] } });
  box.commit({ 'src/legacy/tax.js': '' });
  const [beside, nested] = [`${box.home}/beside`, `${box.project}/.claude/worktrees/nested`];
  for (const tree of [beside, nested]) box.git('worktree', 'add', tree);
  box.git('clone', '.', '../clone');
  const from = (cwd, file_path) => box.hook('claude', { ...box.payload('Write', { file_path }), cwd }).stdout;
  expect(box.bash('rm -r ../beside/src')).toContain('Frozen.');
  expect(from(box.project, `${beside}/src/legacy/new/vat.js`)).toContain('changing src/legacy/new/vat.js');
  expect(from(beside, `${box.project}/src/legacy/tax.js`)).toContain('Frozen.');
  expect(from(beside, `${nested}/src/legacy/tax.js`)).toContain('Frozen.');
  expect(from(nested, `${nested}/src/cart.js`)).not.toContain('deny');
  expect(from(box.project, `${box.home}/clone/src/legacy/tax.js`)).not.toContain('deny');
});
