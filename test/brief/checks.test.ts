import { describe, expect, test } from 'vitest';
import { claudeSession } from '../support/claude-session.ts';
import { briefOf } from '../support/situation.ts';

const [PASS, FAIL] = [' Test Files  2 passed (2)', ' Test Files  1 failed (2)'];
const started = () => claudeSession().prompt('Add refunds.').edit('src/cart.ts');
const failing = () => started().bash('npm test', FAIL, 1);

/** The lines under Checks without times and quotes, which must be the same once the record is thinned. */
function checksOf(session) {
  const lines = () =>
    (briefOf(session).match(/^- `.*(?:passed|failed|unknown).*/gm) ?? []).map((line) =>
      line.replace(/^- |`| at \d+:\d+|: ".*"/g, ''),
    );
  const fresh = lines();
  for (let index = 0; index < 900; index++) session.read('README.md');
  expect(lines()).toEqual(fresh);
  return fresh;
}

describe('a run on a branch that the session has come back from', () => {
  test.each([
    ['old', ['git switch old', 'npm test', 'git switch main']],
    ['old', ['git checkout -q old && npm test && git checkout -q -']],
    ['HEAD~2', ['B=$(git branch --show-current); git checkout -q HEAD~2; npm test; git checkout -q $B']],
    ['old', ['git switch -t origin/old', 'npm test && git switch main', 'git switch -c next']],
  ])('is named as one on %s, and clears nothing: %j', (branch, lines) => {
    const session = failing();
    for (const line of lines) session.bash(line, line.includes('npm') ? PASS : '');
    expect(checksOf(session)).toEqual(['npm test failed', `npm test, run on ${branch}, passed`]);
  });

  test('is known from the host when the user switches', () => {
    const session = started().bash('npm test', PASS).moveTo({ branch: 'old' }).bash('npm test', FAIL, 1);
    expect(checksOf(session.moveTo({ branch: 'main' }).bash('ls'))).toEqual([
      'npm test passed',
      'npm test, run on old, failed',
    ]);
  });

  test('is not one whose own line switched afterwards', () => {
    const session = started();
    const id = session.call('Bash', { command: 'npm test; git switch old' });
    session.moveTo({ branch: 'old' }).result(id, FAIL, { stdout: FAIL, stderr: '' });
    expect(checksOf(session.moveTo({ branch: 'main' }).bash('ls'))).toEqual(['npm test failed']);
  });

  test.each([
    ['a new branch', (session) => session.bash('git switch -c work').bash('npm test', PASS)],
    [
      'a refused switch',
      (session) => session.bash('git switch old; npm test; git switch main', `fatal: invalid reference: old\n${PASS}`),
    ],
    ['a nested repository', (session) => session.bash('git -C lib switch a; npm test; git -C lib switch b', PASS)],
  ])('is not one after %s', (_, act) => {
    expect(checksOf(act(failing()))).toEqual(['npm test passed']);
  });
});

describe('a pass seen through a filter', () => {
  const TAIL = 'npm test | tail -1';
  const workspace = (name, summary) => `> ${name}@1.0.0 test\n> vitest\n\n${summary}\n`;

  test.each([
    ['npm test', `${FAIL}\n${PASS}`, TAIL],
    ['npm test', `${PASS}\nbundle too big`, TAIL],
    ['npm test', workspace('a', FAIL) + workspace('b', FAIL), TAIL],
    ['npx vitest run', `${PASS}\n     Errors  1 error`, 'npx vitest run | grep Files'],
  ])('proves nothing after `%s` failed with %j', (command, output, filtered) => {
    const session = started().bash(command, output, 1).bash(filtered, PASS);
    expect(checksOf(session)).toEqual([`${command} failed; it ran again, outcome unknown`]);
    session.bash(`set -o pipefail; ${command} | tail -1`, PASS).bash(filtered, PASS);
    expect(checksOf(session)).toEqual([`${command} passed`]);
  });

  test.each([FAIL, `${PASS}\nsrc/a.ts(1,1): error TS2304: no`])('clears one that it would have shown: %j', (output) => {
    expect(checksOf(started().bash('npm test', output, 1).bash(TAIL, PASS))).toEqual(['npm test passed']);
  });
});

test.each([
  ['OFFLINE=1 npm test', 'OFFLINE=1 npm test passed'],
  ['cd $COPY && npm test', 'npm test in $COPY passed'],
])('a failure outlasts `%s`', (line, said) => {
  expect(checksOf(failing().bash(line, PASS))).toEqual(['npm test failed', said]);
});

test('a failure outlasts the late notice of an earlier pass', () => {
  const session = started().background('npm test');
  expect(checksOf(session.edit('src/tax.ts').bash('npm test', FAIL, 1).finish('b1', 0))).toEqual(['npm test failed']);
});

test.each([
  [['git stash; npm test; git stash pop'], `No local changes to save\n${FAIL}`],
  [['git stash -q; npm test; git stash pop -q'], `${FAIL}\nNo stash entries found.`],
  [['git stash --keep-index', 'npm test', 'git stash pop'], FAIL],
])('%j stashes none of what was tested', (lines, output) => {
  const session = started();
  for (const line of lines) session.bash(line, ...(line.includes('npm') ? [output, 1] : []));
  expect(checksOf(session)).toEqual(['npm test failed']);
});

test('the failure of a scratch test is stale once the file is gone', () => {
  const session = started().write('try.test.js').bash('node --test try.test.js', '# fail 1', 1).bash('rm try.test.js');
  expect(checksOf(session)).toEqual(['node --test try.test.js failed; try.test.js changed after that']);
});

test('a failure of older code names the pass that followed, and loses its error', () => {
  const session = started()
    .bash('go test ./tax/...', '--- FAIL: TestTax', 1)
    .edit('tax/tax.go')
    .bash('make test', 'ok');
  expect(briefOf(session)).toContain(
    '`go test ./tax/...` failed on older code at 10:00, and was not rerun in that form. After later edits, `make test` passed\n',
  );
});

test("a pass of another tool says nothing of a linter's failure", () => {
  const session = started().bash('ruff check .', 'Found 2 errors.', 1).edit('tax/tax.go').bash('go vet ./...');
  expect(briefOf(session)).toMatch(/`ruff check \.` failed at .*\n.*`go vet \.\/\.\.\.` passed/);
});

test('one failure that was run in two spellings is listed once', () => {
  const session = started().bash('pytest -v', '1 failed', 1).bash('pytest -q', '1 failed', 1);
  expect(checksOf(session)).toEqual(['pytest -q failed']);
});

test('a `git status` tells the branch when the host has an older one on record', () => {
  expect(briefOf(started().bash('git status -sb', '## tax...origin/tax\n M a.ts'))).toContain('branch: tax.');
});

describe('a run on files that were changed and put back', () => {
  test.each([
    [['git checkout main -- src && npm test; git checkout HEAD -- src']],
    [['git show main:src/cart.ts > src/cart.ts; npm test; git restore src/cart.ts']],
    [['git merge --no-commit next && npm test; git merge --abort']],
    [['git apply -R fix.patch; npm test; git apply fix.patch']],
    [['sed -i s/a/b/ src/tax.ts; npm test; sed -i s/b/a/ src/tax.ts']],
    [['mv src/tax.ts /tmp/tax.ts; npm test; mv /tmp/tax.ts src/tax.ts']],
    [[`python3 -c "spoil('src/tax.ts')"; npm test; git checkout src/tax.ts`]],
    [['git restore -s main src', 'npm test', 'git restore src']],
    [['git checkout main -- src && npm test', 'git checkout HEAD -- src']],
  ])('is named as one, and clears nothing: %j', (lines) => {
    const session = failing();
    for (const line of lines) session.bash(line, line.includes('npm') ? PASS : '');
    expect(checksOf(session).map((line) => line.replace(/(?:;|, but) .*/, ''))).toEqual([
      'npm test failed',
      'npm test, run with files temporarily changed, passed',
    ]);
  });

  test.each([
    [['sed -i s/a/b/ src/tax.ts && npm test; git checkout package-lock.json']],
    [['sed -i s/a/b/ src/tax.ts && npm test || git checkout src/tax.ts']],
    [['sed -i s/a/b/ src/tax.ts && npm test && git commit -qam Tax; git checkout .']],
    [['sed -i s/a/b/ src/tax.ts; npm test; git apply docs.patch']],
    [['git restore yarn.lock; npm test; git restore yarn.lock']],
    [['rm -rf report; npm test; mv coverage report']],
    [['git checkout main -- src', 'npm test']],
    [['git checkout main -- src', 'git checkout HEAD -- src && npm test']],
  ])('is not %j', (lines) => {
    const session = failing();
    for (const line of lines) session.bash(line, line.includes('npm') ? PASS : '');
    expect(checksOf(session).join()).toMatch(/^npm test passed(?!.*npm)/);
  });
});

describe('a loop', () => {
  const [GOOD, BAD] = ['4 passed in 0.1s', '1 failed, 3 passed in 0.1s'];

  test.each(['pytest -q | tail -1', 'pytest -q', 'echo "run $n"; ./reset.sh; pytest -q'])(
    'of `%s` has failed if any round has',
    (body) => {
      const after = (rounds) =>
        started().bash(
          `for n in 0 1 2; do ${body}; done`,
          rounds.map((round, index) => (body.includes('echo') ? `run ${index}\n${round}` : round)).join('\n'),
        );
      expect(checksOf(after([GOOD, BAD, GOOD])).join()).toMatch(/^pytest -q failed[^q]*$/);
      expect(checksOf(after([GOOD, GOOD, GOOD])).join()).toMatch(/^pytest -q passed[^q]*$/);
    },
  );
});

describe('a check that could not start', () => {
  test.each([
    ['pytest tests/test_cat.py', 'ERROR: file or directory not found: tests/test_cat.py\n\nno tests ran in 0.01s'],
    ['python3 -m pytest', '/usr/bin/python3: No module named pytest'],
    ['npx vitest run --serial', 'CACError: Unknown option `--serial`'],
    ['npm test', 'npm error code ENOENT\nnpm error enoent Could not read package.json'],
    [
      'python3 -m unittest tests.cat',
      "ERROR: cat (unittest.loader._FailedTest.cat)\nModuleNotFoundError: No module named 'tests.cat'\nRan 1 test in 0.0s\n\nFAILED (errors=1)",
    ],
  ])('is no failure, and is dropped once one of its kind has run: `%s`', (line, output) => {
    const session = started().bash(line, output, 1);
    expect(briefOf(session)).toContain(`\`${line}\` could not start at 10:00: "`);
    expect(checksOf(session.bash('make test', PASS))).toEqual(['make test passed']);
  });

  test('is told once if it is a lesson, and leaves an earlier failure as it was', () => {
    const brief = briefOf(failing().bash('npm test', 'bash: npm: command not found', 127));
    expect(brief.match(/command not found/g)).toHaveLength(1);
    expect(brief).toContain('`npm test` failed at 10:00: "Test Files 1 failed (2)"');
  });

  test.each([
    ['pytest tests', "E   ModuleNotFoundError: No module named 'tests'\n1 error in 0.1s"],
    ['go test ./...', '--- FAIL: TestLog\n    log_test.go:9: not a git repository\nFAIL'],
    ['make test', "make: *** No rule to make target 'cart.c', needed by 'test'.  Stop."],
  ])('is not one that met a fault of the code: `%s`', (line, output) => {
    expect(checksOf(started().bash(line, output, 1))[0]).toContain(`${line} failed`);
  });
});

test('an action that a failing check kept from running is not said to have failed', () => {
  expect(briefOf(started().bash('npm test && git commit -am Round', FAIL, 1))).toContain(
    'commit was not run, as an earlier step failed: `git commit`',
  );
});
