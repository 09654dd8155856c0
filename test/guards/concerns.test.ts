// The gate restates the parser's tables as patterns. These tests draw lines from the tables, so the two cannot drift apart.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { concernsOf } from '../../src/guards/concerns.ts';
import { touchesOf } from '../../src/guards/touches.ts';
import { mcpRequest, mcpSplits, shellRequest } from '../../src/hosts/shared/tools.ts';
import { isSecretFile } from '../../src/secrets/files.ts';
import { ACTION_NAMES, ACTIONS } from '../../src/shell/actions/table.ts';
import { readCommand } from '../../src/shell/read-command.ts';
import { readMcpCall } from '../../src/shell/read-mcp.ts';
import { typed } from '../../src/shell/syntax/arguments.ts';
import { slashed } from '../support/platform.ts';
import { sandbox } from '../support/sandbox.ts';

const box = sandbox();
for (const path of ['.env', 'keys/site.pem', '.kube/config', 'src/legacy/a.js', 'b.js']) box.write(path, 'x');

const oneOf = (...values) => fc.constantFrom(...values);
const draw = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 9, numRuns });
const shell = (line) => shellRequest('Bash', line, box.project, 'posix');
const gate = (request, rule = {}) => concernsOf(request, { off: [], rules: [rule] });

/** The programs that a `switch` in this source file knows. */
function casesIn(path) {
  return Array.from(readFileSync(path, 'utf8').matchAll(/case '([\w-]+)':/g), ([, program]) => program);
}

/** A command line that runs one of `programs`, in any spelling that the parser takes. */
function lineOf(programs, args) {
  const spelling = oneOf(
    (name) => name,
    (name) => `/usr/bin/${name}`,
    (name) => `${name.toUpperCase()}.exe`,
    (name) => `"${name}"`,
    (name) => `env CI=1 ${name}`,
  );
  return fc.tuple(oneOf(...programs), spelling, args).map(([program, spell, rest]) => `${spell(program)} ${rest}`);
}

/** What can give an action an identity: a title, a number, a tag or a package's file. */
const SUBJECT = oneOf('', '--title Refunds', '7', 'v1.2.0', 'a-1.2.gem', 'dist/a-1.2.tgz', 'a.1.2.0.nupkg');

function linesOfRow(row) {
  const [programs, ...words] = row.split(' ');
  const required = words
    .filter((word) => !word.startsWith('!'))
    // The generator knows no lookahead.
    .map((word) => fc.stringMatching(new RegExp(`^(?:${word.replace(/^\+|\(\?!.*?\)/g, '')})$`), { size: 'xsmall' }));
  const args = fc.tuple(oneOf('', '--silent'), fc.tuple(...required).map(typed), SUBJECT);
  return lineOf(
    programs.split('|'),
    args.map((parts) => parts.join(' ')),
  );
}

/** Fails unless some of the lines are actions, and the gate passes on each that the repeat guard could refuse. */
function expectRepeatsSeen(lines) {
  const actionsOf = (line) => readCommand(shell(line), undefined, { checks: [], actions: [] }).actions;
  const actions = lines.filter((line) => actionsOf(line).length > 0);
  expect(actions).not.toEqual([]);
  expect(
    actions.filter((line) => actionsOf(line).some(({ identity }) => identity) && !gate(shell(line))?.repeats),
  ).toEqual([]);
}

test.each(Object.values(ACTIONS).flat())('the gate sees each repeat of %s', (row) => {
  expectRepeatsSeen(draw(linesOfRow(row), 150));
});

test.each(ACTION_NAMES.map(([, word]) => word))('the gate sees each repeat of a script named %s', (word) => {
  const name = oneOf(word, `${word}All`, `do_${word}`, `do${word[0].toUpperCase()}${word.slice(1)}`, `${word}:npm`);
  const args = fc.tuple(name, SUBJECT).map(([script, subject]) => `run ${script} ${subject}`);
  expectRepeatsSeen(draw(lineOf(['npm', 'pnpm', 'just'], args), 100));
});

test('the gate sees each repeat of an HTTP request', () => {
  const writing = oneOf(
    ...['-X POST', '-sXPUT', "'-d' a=1", '--json {}', '-F a=1', '-f title=a', '-T a.txt', '--request PATCH'],
    ...['--input a.json', '--post-data a=1', '--method DELETE', '-Method Post', 'POST'],
  );
  const args = fc.tuple(oneOf('', 'api'), writing).map((words) => `${words.join(' ')} https://api.example.com/items`);
  expectRepeatsSeen(draw(lineOf(casesIn('src/shell/actions/http.ts'), args), 1500));
});

test('the gate sees each repeat of an MCP call', () => {
  const word = oneOf(
    ...'create add post send reply comment submit publish write update save get issue release'.split(' '),
  );
  const calls = fc.tuple(fc.array(word, { minLength: 1, maxLength: 3 }), oneOf(undefined, 'create', 'update'));
  const repeatable = draw(calls, 500)
    .map(([words, method]) => {
      const name = ['tracker', ...words].join('_');
      return mcpRequest(name, mcpSplits(name, '_'), { method, title: 'Refunds', tag: 'v1', number: 7 });
    })
    .filter((request) => readMcpCall(request, undefined).some(({ identity }) => identity));
  expect(repeatable).not.toEqual([]);
  expect(repeatable.filter((request) => !gate(request)?.repeats)).toEqual([]);
});

/** Fails unless the gate has a concern about each line that `isRefused` picks, and there is such a line. */
async function expectSeen(lines, isRefused, isSeen) {
  const refused = [];
  for (const line of lines) if (isRefused(await touchesOf(shell(line)))) refused.push(line);
  expect(refused).not.toEqual([]);
  expect(refused.filter((line) => !isSeen(shell(line)))).toEqual([]);
}

const LEGACY = oneOf('src/legacy/a.js', '"src/legacy"/a.js', "src/leg'acy'/a.js", 'src/l*/a.js', 'src/legacy', 'src');
const isLegacy = (path) => `${path}/`.startsWith(`${slashed(box.project)}/src/legacy/`);
const changesLegacy = ({ edit, removed }) => edit.some(isLegacy) || removed.includes(`${slashed(box.project)}/src`);
const seesEdit = (request) => gate(request, { edit: ['src/legacy'] })?.rules.length;

test.each(casesIn('src/shell/files/writes.ts'))('the gate sees each change by %s', async (program) => {
  const args = fc.tuple(oneOf('', '-i s/a/b/', '-rf', '-Path', 'b.js', 'rm', 'mv'), LEGACY, oneOf('', 'b.js'));
  const lines = lineOf(
    [program],
    args.map((words) => words.join(' ')),
  );
  await expectSeen(draw(lines, 150), changesLegacy, seesEdit);
});

test('the gate sees each change by a redirection', async () => {
  const operator = oneOf('>', '>>', '>|', '>&', '&>', '&>>', '2>', '1>&', '2>&1 >', '>/dev/null 2>');
  const lines = fc.tuple(operator, oneOf('', ' '), LEGACY).map((parts) => `echo x ${parts.join('')}`);
  await expectSeen(draw(lines, 300), changesLegacy, seesEdit);
});

const READERS = ['cat', 'grep', 'sed', 'awk', 'get-content', 'sls', 'git', 'python', 'unheard-of'];

test.each(READERS)('the gate sees each secret or guarded file that %s shows', async (program) => {
  const file = oneOf(
    ...['.env', '<.env', '.e"nv"', '.e*', '.e[n]v', '.{env,x}', 'keys/*', 'config', 'legacy/a.js', 'src/l*/a.js'],
    ...[
      'HEAD:.env',
      '@.env',
      'if=.env',
      `"open('.env')"`,
      '$(ls .e*)',
      '$(find .kube -name config)',
      'src/{legacy,x}/a.js',
    ],
  );
  const args = fc.tuple(oneOf('', '.', '-n p', '-c', 'show'), file).map((words) => words.join(' '));
  const start = oneOf('', 'cd .kube && ', 'cd src; ');
  const lines = draw(
    fc.tuple(start, lineOf([program], args)).map((parts) => parts.join('')),
    150,
  );
  await expectSeen(
    lines,
    ({ read }) => read.some(({ path }) => isSecretFile(path)),
    (request) => gate(request)?.secretFiles,
  );
  await expectSeen(
    lines,
    ({ read }) => read.some(({ path }) => isLegacy(path)),
    (request) => gate(request, { read: ['src/legacy'] })?.rules.length,
  );
});

test.each([
  'npm test 2>&1 | tail -5; echo $?',
  'grep -n total src/*.ts',
  'git push origin main',
  'curl -s https://example.com/items',
  'ls src/legacy >/dev/null 2>&1',
  'cd src && cat index.ts',
])('the gate has no concern about %s', (line) => {
  expect(gate(shell(line), { edit: ['src/legacy'] })).toBeUndefined();
});
