import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/config/config.ts';
import { loadConfig } from '../../src/config/load.ts';
import { HAS_FIFOS, HAS_SYMLINKS } from '../support/platform.ts';
import { sandbox } from '../support/sandbox.ts';

let box = sandbox();
beforeEach(() => {
  box = sandbox();
  vi.stubEnv('HOME', box.home);
});

function load(project, user?) {
  if (user) box.write('../.config/dogear/config.json', user);
  box.write('.dogear.json', project);
  return loadConfig(box.project, box.env);
}

test('no file, an empty file and an empty object all give the defaults', async () => {
  const defaults = { config: DEFAULT_CONFIG, mistakes: [], files: expect.any(Array) };
  expect(await loadConfig(box.project, box.env)).toEqual(defaults);
  expect(await load('// nothing yet\n')).toEqual(defaults);
  expect(await load({})).toEqual(defaults);
});

test("lists add up and the project's numbers win", async () => {
  const user = { budget: 2000, secretPatterns: ['a1'], documents: { include: ['a.md'] }, retention: { days: 7 } };
  const { config } = await load({ budget: 3000, secretPatterns: ['b2'], documents: { exclude: ['b.md'] } }, user);
  expect(config).toMatchObject({
    budget: 3000,
    secretPatterns: ['a1', 'b2'],
    documents: { include: ['a.md'], exclude: ['b.md'] },
    retention: { days: 7, megabytes: 200 },
  });
});

test("XDG_CONFIG_HOME moves the user's file", async () => {
  box.write('../elsewhere/dogear/config.json', { budget: 1234 });
  box.env.XDG_CONFIG_HOME = join(box.home, 'elsewhere');
  expect((await load({})).config.budget).toBe(1234);
});

test('accepts comments, trailing commas, CRLF and a byte-order mark', async () => {
  const loaded = await load('\ufeff{\r\n\t// small\r\n\t"budget": 2000,\r\n}');
  expect(loaded).toMatchObject({ config: { budget: 2000 }, mistakes: [] });
});

test.each([
  ['"budget": 20', 'budget is ignored. Use a whole number from 1000 to 9500'],
  ['"bugdet": 2000', 'Did you mean "budget"?'],
  ['"__proto__": {}', 'The keys here are budget, documents'],
  ['"documents": { "includes": [] }', '"documents.includes" is ignored. Did you mean "include"?'],
  ['"documents": { "include": "a.md" }', 'documents.include is ignored. Use a list'],
  ['"documents": { "include": ["../a.md"] }', 'documents.include[0] is ignored. Use a path inside'],
  ['"documents": { "include": ["{/etc,a}/*"] }', 'Use a path inside'],
  ['"documents": { "include": ["{1..999999}"] }', 'simpler globs'],
  [
    '"commands": { "actions": [{ "command": "x", "kind": "ship" }] }',
    'commands.actions[0] is ignored. The mistake is in commands.actions[0].kind. Use one of',
  ],
  ['"retention": { "days": 1 }', 'retention is ignored. A project cannot set it'],
  ['"secretPatterns": ["(a"]', 'secretPatterns[0] is ignored. Use a JavaScript regular expression'],
  ['"secretPatterns": ["(a+)+$"]', 'can take hours'],
  ['"secretPatterns": ["id-\\d+"]', 'a backslash must be written twice'],
])('%s costs only itself, and the fix is named', async (mistake, fix) => {
  const { config, mistakes } = await load(`{\n${mistake},\n"secretPatterns": ["kept"]\n}`);
  expect(config).toEqual({ ...DEFAULT_CONFIG, secretPatterns: ['kept'] });
  expect(mistakes[0]).toContain(join(box.project, '.dogear.json:2: '));
  expect(mistakes[0]).toContain(fix);
});

test('a bad pattern or a missing comma leaves the other patterns in force', async () => {
  expect((await load({ secretPatterns: ['a', '(', 7, 'b'] })).config.secretPatterns).toEqual(['a', 'b']);
  expect((await load('{"secretPatterns": ["a" "b"]}')).config.secretPatterns).toEqual(['a', 'b']);
});

test('a number with a thousands separator is not read as its first part', async () => {
  expect((await load({}, '{"retention": {"days": 1,000}}')).config.retention.days).toBe(30);
});

test.for([
  ['leaves the project', (path) => symlinkSync(box.write('../other.json', { budget: 2000 }), path), HAS_SYMLINKS],
  ['not a regular file', (path) => execFileSync('mkfifo', [path]), HAS_FIFOS],
  ['over 1 MB', (path) => box.write(path, ' '.repeat(2_000_000))],
  ['Save it as UTF-8', (path) => box.write(path, Buffer.from('{}', 'utf16le'))],
  ['nested too deeply', (path) => box.write(path, '['.repeat(100_000))],
])('refuses a file with the cause: %s', async ([cause, create, isPossible = true], { skip }) => {
  skip(!isPossible);
  create(join(box.project, '.dogear.json'));
  expect(await loadConfig(box.project, box.env)).toMatchObject({
    config: DEFAULT_CONFIG,
    mistakes: [expect.stringContaining(cause)],
  });
});

test("the manual's example is valid", async () => {
  const example = /```jsonc\n(.*?)```/s.exec(readFileSync('docs/configuration.md', 'utf8'))[1];
  expect(await load(example)).toMatchObject({ config: { budget: 7000 }, mistakes: [] });
});

test('the published JSON Schemas are current', () => {
  const run = spawnSync(process.execPath, ['scripts/schemas.mjs', '--check'], { encoding: 'utf8' });
  expect(run).toMatchObject({ status: 0, stderr: '' });
});

test('a guard with a stray key is said to be off as a whole', () => {
  const own = sandbox();
  own.write('.dogear.json', { guards: { rules: [{ name: 'a', reason: 'b', commands: ['ls'], note: 'c' }] } });
  expect(own.run(['guard']).stderr).toContain('guards.rules[0] is ignored. The mistake is in guards.rules[0].note.');
});
