import { expect, test } from 'vitest';
import { run } from './run.ts';

const countsOf = (line, output, exitCode = 0) => run(line, output, exitCode).checks.map(({ counts }) => counts);

test.each([
  [
    'npx jest',
    'Test Suites: 1 failed, 9 passed, 10 total\nTests:       3 failed, 1 skipped, 212 passed, 216 total',
    1,
    '212 passed, 3 failed, 1 skipped',
  ],
  ['npx vitest run', ' Test Files  2 passed (2)\n      Tests  14 passed | 2 skipped (16)', 0, '14 passed, 2 skipped'],
  ['pytest', '==== 1 failed, 40 passed, 2 warnings, 1 error in 0.52s ====', 1, '40 passed, 1 failed, 1 error'],
  ['pytest -q | tail -1', '40 passed in 0.52s', 0, '40 passed'],
  [
    'python -m unittest',
    'Ran 9 tests in 0.1s\n\nFAILED (failures=2, skipped=1, expected failures=1)',
    1,
    '6 passed, 2 failed, 1 skipped',
  ],
  [
    'cargo test',
    'test result: ok. 5 passed; 0 failed; 1 ignored; 0 measured\ntest result: ok. 2 passed; 0 failed; 0 ignored; 0 measured',
    0,
    '7 passed, 1 skipped',
  ],
  [
    'cargo nextest run',
    '     Summary [   0.021s] 14 tests run: 13 passed, 1 failed, 2 skipped',
    100,
    '13 passed, 1 failed, 2 skipped',
  ],
  ['node --test', 'ℹ tests 6\nℹ suites 0\nℹ pass 5\nℹ fail 1\nℹ cancelled 0\nℹ skipped 0', 1, '5 passed, 1 failed'],
  ['bun test', ' 8 pass\n 1 skip\n 0 fail\n 20 expect() calls', 0, '8 passed, 1 skipped'],
  ['npx mocha', '  7 passing (31ms)\n  1 pending\n  2 failing', 2, '7 passed, 2 failed, 1 skipped'],
  ['deno test', 'ok | 3 passed (2 steps) | 0 failed (12ms)', 0, '3 passed'],
  [
    'npx playwright test',
    '  1 failed\n    [chromium] › cart.spec.ts:3:1 › holds 2 tests\n  11 passed (8.2s)',
    1,
    '11 passed, 1 failed',
  ],
  ['rspec', '30 examples, 2 failures, 1 pending', 1, '27 passed, 2 failed, 1 skipped'],
  ['rails test', '12 runs, 30 assertions, 0 failures, 1 errors, 0 skips', 1, '11 passed, 1 error'],
  ['mix test', '2 doctests, 10 tests, 1 failure', 2, '11 passed, 1 failed'],
  [
    'mvn test',
    '[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 s\n[INFO] Tests run: 9, Failures: 0, Errors: 0, Skipped: 1',
    0,
    '8 passed, 1 skipped',
  ],
  ['./gradlew test', '20 tests completed, 3 failed, 1 skipped', 1, '16 passed, 3 failed, 1 skipped'],
  [
    'dotnet test',
    'Passed!  - Failed:     0, Passed:    18, Skipped:     0, Total:    18, Duration: 1 s',
    0,
    '18 passed',
  ],
  ['phpunit', 'FAILURES!\nTests: 8, Assertions: 19, Failures: 1.', 1, '7 passed, 1 failed'],
  ['phpunit', 'OK (8 tests, 19 assertions)', 0, '8 passed'],
  ['gotestsum', 'DONE 50 tests, 2 skipped, 1 failure in 1.2s', 1, '47 passed, 1 failed, 2 skipped'],
  ['ctest', '80% tests passed, 1 tests failed out of 5', 8, '4 passed, 1 failed'],
  ['npx eslint .', '✖ 5 problems (1 error, 4 warnings)', 1, '1 error, 4 warnings'],
  ['npx tsc', 'Found 3 errors in 2 files.', 2, '3 errors'],
  ['pyright', '0 errors, 0 warnings, 0 informations', 0, '0 errors'],
  ['golangci-lint run', '0 issues.', 0, '0 issues'],
  ['rubocop', '9 files inspected, 2 offenses detected', 1, '2 issues'],
])('`%s` is counted from "%s"', (line, output, exitCode, counts) => {
  expect(countsOf(line, output, exitCode)).toEqual([counts]);
});

test.each([
  [
    'the last of several targets',
    'cargo test | tail -1',
    'test result: ok. 2 passed; 0 failed; 0 ignored; 0 measured',
    0,
  ],
  ['the last of several packages', 'pnpm -r test | tail -1', 'Tests  4 passed (4)', 0],
  ['a run that failed for another reason', 'npx jest', 'Test Suites: 1 failed, 1 passed\nTests: 4 passed, 4 total', 1],
  ['two runners in one script', 'make test', 'Tests: 4 passed, 4 total\n9 passed in 0.1s', 0],
])('%s gives no counts', (_, line, output, exitCode) => {
  expect(countsOf(line, output, exitCode)).toEqual([undefined]);
});

test('checks of one line get their own counts, or none if they cannot be told apart', () => {
  expect(countsOf('golangci-lint run && pytest', '0 issues.\n9 passed in 0.1s')).toEqual(['0 issues', '9 passed']);
  expect(countsOf('pytest a && pytest b', '2 passed in 0.1s\n9 passed in 0.1s')).toEqual([undefined, undefined]);
});
