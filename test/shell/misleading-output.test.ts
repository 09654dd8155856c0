import { expect, test } from 'vitest';
import { fileStates } from '../../src/record/files.ts';
import { outcomes, run } from './run.ts';

const CRATE_PASSED = 'test result: ok. 3 passed; 0 failed; 0 ignored';

test.each([
  ['npm test | tail', 'Tests: 5 passed, 5 total', 'ok'],
  ['npm test | tail', '5 tests passed', 'ok'],
  ['npm test | tail', 'OK', 'ok'],
  ['npm test | tail -1', '5 passed', 'unknown'],
  ['npm test | tail', 'cannot load b.js\n5 passed', 'unknown'],
  ['pre-commit run -a | tail', 'ruff......Passed', 'ok'],
  ['cargo test | head -2', `    Finished \`test\` profile target(s) in 1s\n${CRATE_PASSED}`, 'unknown'],
  ['timeout 60 cargo test | tail', `${CRATE_PASSED}\nrunning 2 tests`, 'unknown'],
  ['timeout 60 pytest | tail', '3 passed in 1s', 'ok'],
  ['pnpm -r test | grep passed', 'packages/a test:  Test Files  1 passed (1)', 'unknown'],
  ['pytest | tail', '!!!! KeyboardInterrupt !!!!\n5 passed in 1s', 'failed'],
  ['nox | tail', '5 passed in 1s\nnox > Session lint failed.', 'failed'],
  ['pylint src | tail', 'src/a.py:1:0: C0114: Missing docstring', 'failed'],
  ['pylint src | tail', 'Your code has been rated at 10.00/10', 'ok'],
  [
    'nx run-many -t test | tail',
    'Test Suites: 1 passed, 1 total\n NX   Running target test for 3 projects failed',
    'failed',
  ],
  ['mvn -q test | tail', '', 'ok'],
  ['mvn test | tail -1', '[ERROR] [Help 1] http://example.com', 'failed'],
  ['sbt test | tail', '[info] All tests passed.\n[info] *** 1 TEST FAILED ***', 'failed'],
  ['sbt compile | tail', '[success] Total time: 3 s', 'ok'],
  ['dotnet build | tail -3', '    2 Error(s)\n\nTime Elapsed 00:00:01', 'failed'],
  ['Invoke-Pester', 'Tests Passed: 3, Failed: 2, Skipped: 0', 'failed'],
  ['Invoke-ScriptAnalyzer .', 'RuleName   Severity ScriptName', 'failed'],
  ['Rscript -e "devtools::test()"', '[ FAIL 2 | WARN 0 | SKIP 0 | PASS 9 ]', 'failed'],
  ['Rscript -e "lintr::lint_package()"', 'R/a.R:3:1: style: [object_name_linter] Name', 'failed'],
  ['rspec | tail', '2 examples, 0 failures\nSimpleCov failed with exit 2', 'failed'],
  ['rubocop -a | tail', '3 files inspected, 5 offenses detected, 3 offenses corrected', 'failed'],
  ['rubocop -a | tail', '3 files inspected, 5 offenses detected, 5 offenses corrected', 'ok'],
  ['phpunit | tail -1', 'Tests: 12, Assertions: 30, Failures: 1.', 'failed'],
  ['php -l a.php | tail', 'Errors parsing a.php', 'failed'],
  ['./build.sh >/dev/null 2>&1; go vet . 2>&1 | head', 'vet: a.go:4:7: undefined: tax', 'unknown failed'],
  ['./build.sh; go vet . 2>&1 | head', 'vet: a.go:4:7: undefined: tax', 'failed unknown'],
  ['git commit -qm a; true', '', 'unknown'],
  ['git merge -q a; true', "warning: in the working copy of 'a', LF will be replaced by CRLF the next time", 'ok'],
  ['git rebase -i HEAD~2', 'Stopped at 4be91c2...  Add tax', 'unknown'],
  ['gh pr merge 3', '✓ Pull request o/r#3 will be added to the merge queue for main when ready', 'unknown'],
  ['npx semantic-release', 'There are no relevant changes, so no new version is released.', ''],
  ['vercel --prod | head -1', 'Production: https://shop.example.com [2s]', 'unknown'],
  [
    './manage.py migrate | tail',
    '  Applying a.0001... OK\n  Applying a.0002...Traceback (most recent call last):',
    'failed',
  ],
  ['alembic upgrade head | tail', 'INFO  [alembic.runtime.migration] Running upgrade a1 -> b2, add tax', 'ok'],
  ['php artisan migrate | tail', '  2024_01_01_add_tax ...... 12ms DONE', 'ok'],
  ['dotnet ef database update | tail', "Applying migration '2024_Tax'.\nDone.", 'ok'],
])('%s printing %j and exiting with 0: %s', (line, output, expected) => {
  expect(outcomes(line, output)).toBe(expected);
});

test.each([
  ['git pull --rebase && git push', 'error: cannot pull with rebase: You have unstaged changes.', 'failed'],
  ['git pull --rebase && git push', 'CONFLICT (content): Merge conflict in a.ts', 'failed'],
  ['env GIT_SEQUENCE_EDITOR="sed -i s/pick/edit/" git rebase -i HEAD~2', 'error: cannot rebase: dirty', 'failed'],
  ['gh pr merge 3 -d', "failed to run git: fatal: 'main' is already used by worktree at '/app'", 'ok'],
  ['for p in *.patch; do git apply $p || exit 1; git commit -qam a; done; echo all', '', 'unknown'],
])('%s printing %j and exiting with 1: %s', (line, output, expected) => {
  expect(outcomes(line, output, 1)).toBe(expected);
});

test.each(['-X DELETE repos/o/r/issues/comments/1', 'repos/o/r/issues/comments/1/reactions -f content=eyes'])(
  'gh api %s is no comment',
  (words) => {
    expect(run(`gh api ${words}`).actions).toMatchObject([{ action: 'request' }]);
  },
);

test('a check of the code without the work is another check', () => {
  const { checks } = run('git stash -q && npm test; git stash pop; npm test');
  expect(checks.map(({ stashed }) => stashed)).toEqual([true, false]);
});

test('the files of a deleted folder no longer count as edited', () => {
  const writes = run('touch old/a.ts older.ts && rm -r old/').writes;
  const files = fileStates(writes.map((write, at) => ({ kind: 'write', at, turn: 0, ...write })));
  expect([...files.values()].filter(({ change }) => change)).toMatchObject([
    { path: '/app/older.ts', change: 'edited' },
    { path: '/app/old', change: 'deleted' },
  ]);
});
