import { expect, test } from 'vitest';
import { run } from './run.ts';

// The command, a passing run, a failing run, and the line to quote from it.
test.each([
  [
    'npx jest',
    'Test Suites: 2 passed, 2 total\nTests:       4 passed, 4 total',
    '  ● cart › adds tax\n\nTests:       1 failed, 3 passed, 4 total',
    '● cart › adds tax',
  ],
  [
    'npx vitest run',
    ' Test Files  1 passed (1)\n      Tests  2 passed (2)',
    '\u001b[31m FAIL \u001b[0m a.test.ts > adds\n Test Files  1 failed (1)',
    'FAIL a.test.ts > adds',
  ],
  ['npx mocha', '  3 passing (4ms)', '  2 passing (4ms)\n  1 failing\n\n  1) adds tax:', '1) adds tax:'],
  [
    'npx playwright test',
    'Running 3 tests\n\n  3 passed (4s)',
    '  1) [webkit] › a.spec.ts:3:1 › pays\n  1 failed\n  2 passed (4s)',
    '1) [webkit] › a.spec.ts:3:1 › pays',
  ],
  ['node --test', '# pass 2\n# fail 0\n# cancelled 0', 'not ok 1 - adds\n# pass 1\n# fail 1', 'not ok 1 - adds'],
  [
    'npx tsc',
    '',
    "src/a.ts(4,1): error TS2304: Cannot find name 'x'.",
    "src/a.ts(4,1): error TS2304: Cannot find name 'x'.",
  ],
  [
    'npm run lint',
    '\n> shop@1.0.0 lint\n> eslint .\n',
    'src/a.ts\n  1:1  warning  Slow  perf\n  4:7  error  Unused  no-unused-vars\n\n✖ 2 problems (1 error, 1 warning)',
    'src/a.ts:4:7 Unused no-unused-vars',
  ],
  [
    'pytest',
    '==== 3 passed, 1 xfailed in 0.12s ====',
    'FAILED t.py::test_a - assert 1 == 2\n==== 1 failed, 2 passed in 0.12s ====',
    'FAILED t.py::test_a - assert 1 == 2',
  ],
  [
    'python -m unittest',
    'Ran 2 tests in 0.001s\n\nOK',
    'FAIL: test_a (t.T)\nRan 2 tests in 0.001s\n\nFAILED (failures=1)',
    'FAIL: test_a (t.T)',
  ],
  [
    'ruff check --fix',
    'Found 1 error (1 fixed, 0 remaining).',
    'F821 Undefined name `x`\n --> a.py:1:1\nFound 1 error.',
    'a.py:1:1 F821 Undefined name `x`',
  ],
  [
    'mypy .',
    'Success: no issues found in 3 source files',
    'a.py:3: error: Bad type  [arg-type]\nFound 1 error in 1 file',
    'a.py:3: error: Bad type [arg-type]',
  ],
  [
    'go test ./...',
    'ok  \tshop/a\t0.1s\n?   \tshop/b\t[no test files]',
    '--- FAIL: TestA (0.00s)\n    a_test.go:9: got 1\nFAIL\nok  \tshop/b\t0.1s\nFAIL',
    'TestA a_test.go:9: got 1',
  ],
  [
    'cargo test',
    'test result: ok. 2 passed; 0 failed; 0 ignored',
    'test tax ... FAILED\ntest result: FAILED. 1 passed; 1 failed',
    'test tax ... FAILED',
  ],
  [
    'cargo build',
    '    Finished `dev` profile [unoptimized] target(s) in 1s',
    'error[E0308]: mismatched types\n --> src/a.rs:2:5\nerror: could not compile `a`',
    'src/a.rs:2:5 error[E0308]: mismatched types',
  ],
  [
    'mvn test',
    '[INFO] Tests run: 2, Failures: 0, Errors: 0\n[INFO] BUILD SUCCESS',
    '[ERROR]   CartTest.adds:12 expected: <1>\n[INFO] BUILD FAILURE',
    '[ERROR] CartTest.adds:12 expected: <1>',
  ],
  [
    './gradlew test',
    'BUILD SUCCESSFUL in 2s',
    'CartTest > adds() FAILED\nBUILD FAILED in 2s',
    'CartTest > adds() FAILED',
  ],
  [
    'dotnet test',
    'Passed!  - Failed:     0, Passed:     3',
    '  Failed Shop.Adds [3 ms]\nFailed!  - Failed:     1, Passed:     2',
    'Failed Shop.Adds [3 ms]',
  ],
  [
    'dotnet build',
    'Build succeeded.\n    0 Warning(s)\n    0 Error(s)',
    'A.cs(3,1): error CS1002: ; expected\nBuild FAILED.',
    'A.cs(3,1): error CS1002: ; expected',
  ],
  [
    'rspec',
    '3 examples, 0 failures',
    '3 examples, 1 failure\n\nrspec ./a_spec.rb:4 # Cart adds',
    'rspec ./a_spec.rb:4 # Cart adds',
  ],
  [
    'rails test',
    '3 runs, 4 assertions, 0 failures, 0 errors, 0 skips',
    'Error:\nCartTest#test_adds:\n3 runs, 4 assertions, 0 failures, 1 errors',
    'Error: CartTest#test_adds:',
  ],
  [
    'phpunit',
    'OK (3 tests, 4 assertions)',
    '1) CartTest::testAdds\nFAILURES!\nTests: 3, Assertions: 4, Failures: 1.',
    '1) CartTest::testAdds',
  ],
  [
    "Rscript -e 'devtools::test()'",
    '[ FAIL 0 | WARN 0 | SKIP 0 | PASS 3 ]',
    '── Failure (test-a.R:2:3): adds ─────\n[ FAIL 1 | WARN 0 | SKIP 0 | PASS 2 ]',
    '── Failure (test-a.R:2:3): adds',
  ],
  [
    'dart test',
    '00:01 +3: All tests passed!',
    '00:01 +2 -1: adds [E]\n00:01 +2 -1: Some tests failed.',
    '00:01 +2 -1: adds [E]',
  ],
  ['mix test', '3 tests, 0 failures', '  1) test adds (CartTest)\n3 tests, 1 failure', '1) test adds (CartTest)'],
  [
    'swift test',
    'Executed 3 tests, with 0 failures (0 unexpected)',
    'A.swift:4: error: XCTAssertTrue failed\nExecuted 3 tests, with 1 failure',
    'A.swift:4: error: XCTAssertTrue failed',
  ],
  [
    'make',
    '[100%] Built target a',
    "a.c:2:1: error: expected ';'\nmake: *** [a] Error 1",
    "a.c:2:1: error: expected ';'",
  ],
])('%s is judged by what it prints when a pipe hides its status', (command, passing, failing, detail) => {
  const line = `${command} 2>&1 | tail -20`;
  expect(run(line, passing).checks).toMatchObject([{ outcome: 'ok' }]);
  expect(run(line, failing).checks).toMatchObject([{ outcome: 'failed', detail }]);
});

test('a verdict at the end of a huge output is found', () => {
  expect(run('pytest | cat', `${'noise\n'.repeat(500_000)}1 failed in 9s`).checks[0].outcome).toBe('failed');
});
