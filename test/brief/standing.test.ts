import { describe, expect, test } from 'vitest';
import { describeAction } from '../../src/brief/actions.ts';
import { coverageOf, covers } from '../../src/shell/checks/coverage.ts';
import { claudeSession } from '../support/claude-session.ts';
import { briefOf } from '../support/situation.ts';

const [PASS, FAIL] = ['Tests  4 passed (4)', 'Tests  1 failed | 3 passed (4)'];
const started = () => claudeSession().prompt('Add refunds.').edit('src/cart.ts');
const byTranscript = (session) => briefOf(session, { modifiedAt: undefined });
function age(session) {
  for (let index = 0; index < 900; index++) session.read('README.md');
  return session;
}

test.each([
  ['npm run test', 'npm test', true],
  ['npm test', 'npm test -- cart', true],
  ['pnpm test', 'pnpm vitest run src/cart.test.ts', true],
  ['npx vitest run src', 'npx vitest run ./src/cart.test.ts -t "rounds up"', true],
  ['uv run pytest -q tests/', 'python -m pytest tests/test_cart.py::test_sum -x --tb short', true],
  ['go test ./...', 'go test -run TestSum -count=1 ./cart', true],
  ['cargo test --workspace', 'cargo test -p cart sum -- --nocapture', true],
  ['pytest tests', 'pytest tests/integration/test_pay.py', true],
  ['pytest', 'pytest tests/test_pay.py::test_slow_card', true],
  ['TZ=UTC npx jest', 'TZ=UTC npx jest cart', true],
  ['pytest', 'pytest tests/integration/test_pay.py', false],
  ['npm test', 'npx vitest run cart.e2e.test.ts', false],
  ['pytest', 'pytest -m nightly', false],
  ['npx tsc', 'npx tsc -p tools', false],
  ['tox', 'tox -e docs', false],
  ['npx jest', "LOCALE='de DE' npx jest", false],
  ['OFFLINE=1 npx jest', 'npx jest', false],
  ['npx jest cart', 'npm test', false],
  ['npm test', 'npm run test:e2e', false],
  ['npm test', 'npx playwright test', false],
  ['npm test', 'npx jest --config e2e.js', false],
  ['pytest -k sum', 'pytest', false],
  ['pytest tests/cart', 'pytest tests/cart_more', false],
  ['pytest --lf', 'pytest', false],
  ['go test', 'go test ./cart', false],
  ['go test ./...', 'go test -race ./...', false],
  ['cargo test', 'cargo test --workspace', false],
  ['make test', 'make test e2e', false],
  ['node a.test.js', 'node b.test.js', false],
])('`%s` covers `%s`: %s', (wide, narrow, expected) => {
  expect(covers(coverageOf(wide), coverageOf(narrow))).toBe(expected);
});

describe('a failure', () => {
  const failing = () => started().bash('npm test', FAIL, 1);

  test('outlasts narrower runs, a run with no verdict, and thinning', () => {
    const session = failing().bash('npm test | head -1', '> shop').edit('src/cart.ts');
    for (let index = 0; index < 70; index++)
      session.bash(`npx vitest run t${index}`, ...(index % 2 ? [PASS] : [FAIL, 1]));
    expect(briefOf(age(session))).toContain('`npm test` failed');
    expect(briefOf(session.bash('npm test', PASS))).not.toContain('failed');
  });

  test('outlasts a pass under a stash of an earlier call', () => {
    const session = failing().bash('git stash', 'Saved working directory').bash('npm test', PASS);
    const both = /`npm test` failed.*\n- `npm test`, run with some or all changes stashed, passed/;
    expect(briefOf(session)).toMatch(both);
    expect(briefOf(age(session.bash('git stash pop')))).toMatch(both);
  });

  test.each([
    ['had nothing to save', (session) => session.bash('git stash', 'No local changes to save')],
    ['was left for new work', (session) => session.bash('git stash', 'Saved working directory').edit('src/tax.ts')],
  ])('is cleared after a stash that %s', (_, act) => {
    expect(briefOf(act(failing()).bash('npm test', PASS))).not.toMatch(/failed|changes stashed/);
  });
});

test("only an edit after the check makes a line's pass stale", () => {
  const line = 'sed -i s/a/b/ one.ts && npm test | tee out.log && sed -i s/a/b/ two.ts';
  expect(briefOf(started().bash(line, PASS))).toContain(', but two.ts changed after that');
});

describe('by the transcript alone', () => {
  test.each([
    ['git restore src', true],
    ['git checkout -- src/cart.ts', true],
    ['git checkout HEAD src/cart.ts', true],
    ['git reset --hard', true],
    ['git stash push -m wip src/cart.ts', true],
    ['git restore --staged src/cart.ts', false],
    ['git restore docs', false],
    ['git checkout release/1.x', false],
    ['git clean -fd', false],
    ['git stash && git stash pop', false],
    ['git restore . && echo 1 > src/cart.ts', false],
  ])('`%s` takes an edit back: %s', (line, expected) => {
    expect(byTranscript(started().bash(line)).includes('no longer in the work tree: src/cart.ts')).toBe(expected);
  });

  test('a deleted tag is marked, and the one made again is not', () => {
    const session = started().bash('git tag v1').bash('git tag -d v1 && git tag v1', "Deleted tag 'v1'");
    expect(byTranscript(session)).toContain('`git tag v1` (since deleted locally)\n- 10:00 `git tag v1`\n');
  });

  test.each([
    ['npm run migrate:down', true],
    ['alembic downgrade -1', true],
    ['npm run db:down', false],
    ['grep -r "migration rollback" .', false],
  ])('`%s` rolls a migration back: %s', (line, expected) => {
    const session = started().bash('alembic upgrade head', 'Running upgrade a1 -> b2').bash(line);
    expect(byTranscript(session).includes('`alembic upgrade head` (a rollback followed)')).toBe(expected);
  });
});

test('an action keeps its verb and its repository', () => {
  const closed = { action: 'issue', command: 'gh issue close 731', outcome: 'ok', receipt: '#731', verb: 'closed' };
  expect(describeAction({ ...closed, repository: 'dev/api' })).toBe('closed issue #731 in dev/api');
  expect(describeAction({ ...closed, outcome: 'unknown' })).toBe('`gh issue close 731`, outcome unknown');
});

test('a thinned count of files is a lower bound', () => {
  const session = started();
  for (let index = 0; index < 2600; index++) session.write(`fixtures/${index}.json`);
  expect(briefOf(session)).toMatch(/Edited at least \d+ files/);
});
