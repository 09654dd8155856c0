import type { CheckKind } from '../effects.ts';

/** A line that tools print, and the kinds of check that print it, likeliest first. */
export interface Sign {
  pattern: RegExp;
  kinds: CheckKind[];
  /** The verdict on a whole run, not on one file or package. */
  final: boolean;
}

function signs(kinds: CheckKind[], final: boolean, patterns: RegExp[]): Sign[] {
  return patterns.map((pattern) => ({ pattern: new RegExp(pattern.source, 'gm'), kinds, final }));
}

export const FAILURES: Sign[] = [
  ...signs(['test'], true, [
    /^ *(?:Tests?|Test (?:Files|Suites)|Specs):? .*\b[1-9]\d* (?:failed|errors?)\b/, // jest, vitest, pest
    /^ *Errors +[1-9]\d* errors?$|^No test(?: file)?s found(?!.*code 0)|^(?:=+ )?no tests ran in/,
    /^ *[1-9]\d* (?:fail|failed|failing|errors?)$/, // bun, playwright, mocha
    /^[#ℹ] (?:fail|cancelled) +[1-9]/, // node --test, TAP
    /^(?:=+ )?(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)(?:, \d+ \w+)* in [\d.]+ ?s/, // pytest
    /\b\d+ passed[,;|] *[1-9]\d* failed|\b[1-9]\d* failed[,;|] *\d+ passed|^ *(?:Failed|FAILED): +[1-9]\d*$/,
    /^(?:FAILED|ERROR) \S+(?:::|\.py)|^FAILED \(|^FAIL\b|^ *--- FAIL: |^test result: FAILED|^FAILED \|/,
    /^\d+ (?:examples?|runs|tests?|doctests?),.* [1-9]\d* (?:failures?|errors?)/, // RSpec, Minitest, ExUnit
    /Tests run: \d+, Failures: (?:[1-9]|\d+, Errors: [1-9])|^\d+ tests completed, \d+ failed/, // Maven, Gradle
    /^Failed! +- |^Test Run Failed|^Test summary: total: \d+, failed: [1-9]/, // .NET
    /^(?:FAILURES|ERRORS)!$|^Tests: \d+, Assertions: \d+, (?:Errors|Failures): [1-9]/, // PHPUnit
    /^Tests Passed: \d+, Failed: [1-9]|\*\*\* \d+ TESTS? FAILED|^!+ KeyboardInterrupt/, // Pester, ScalaTest, pytest
    /^\[ FAIL [1-9]|^Status: .*\d ERROR|^[1-9]\d* errors? [✖x]|^Error: Test failures/, // testthat, R CMD check
    /Some tests failed\.|^\*\* TEST FAILED|Executed \d+ tests?, with [1-9]\d* failure|Test run with .* failed after/,
    /tests passed, [1-9]\d* tests? failed|^\[ {2}FAILED {2}\]|^ *Summary \[.* [1-9]\d* failed/, // CTest, GoogleTest, nextest
    /ERROR: Coverage for|coverage threshold for .* not met|^SimpleCov failed with exit/,
  ]),
  ...signs(['test'], false, [
    /^ +FAIL +\S|^not ok \d|^\(fail\) |^panic: |^AssertionError\b|^ *● .* › |^ +\d+\) \[[\w -]+\] › /,
  ]),
  ...signs(['lint', 'types'], true, [
    /^✖ \d+ problems? \([1-9]|^ESLint found too many warnings|^Exceeded maximum number of warnings|^Found \d+ warnings? and [1-9]\d* errors?/,
    /Code style issues (?:were )?found|^Would reformat|would be reformatted|^Diff in \S/,
    /^[1-9]\d* issues:$|inspected, ([1-9]\d*) offenses? detected(?!, \1 offenses? corrected)|^\d+ issues? found\.|\.{4}Failed$/,
    /^FOUND [1-9]\d* ERRORS?|^Summary: [1-9]\d* error|^In \S+ line \d+:$|^Errors parsing \S/,
    /^\S+:\d+:\d+: (?:style|warning|error): \[\w+_linter\]|^RuleName +(?:Severity|:)/, // lintr, PSScriptAnalyzer
  ]),
  ...signs(['types', 'lint', 'build'], true, [
    /^Found [1-9]\d* errors?\b(?!.*\b0 remaining)|\[ERROR\] Found \d+ error|^[1-9]\d* errors?, \d+ warning|found [1-9]\d* errors? and/,
  ]),
  ...signs(['types', 'build', 'lint'], false, [/\berror TS\d+:|^\S+\.pyi?:\d+(?::\d+)?: error: /]),
  ...signs(['lint'], false, [/^(?: +|\S+:)\d+(?::\d+)? +error +\S|^\S+\.py:\d+:\d+: [A-Z]+\d+:? |^ *error [•-] /]),
  ...signs(['build', 'types', 'lint', 'test'], false, [
    /^(?:vet(?:\.exe)?: )?\S+\.go:\d+:\d+: |^error\[E\d+\]|^\S+:\d+(?::\d+)?: (?:fatal )?error: |: error [A-Z]+\d+:|^e: \S/,
    /^go: (?:cannot|go\.mod|.*(?:not found|no such))|^pattern \S+: |^no Go files in/,
  ]),
  ...signs(['build', 'test', 'types', 'lint'], true, [
    /^error: could not compile|BUILD FAIL(?:ED|URE)|^Build (?:FAILED|failed)|^Failed to compile|^error during build/,
    /compiled with \d+ errors?|^ninja: build stopped|^ERROR: failed to (?:solve|build)|^== Compilation error|Build error occurred/,
    /^ +[1-9]\d* Error\(s\)$/, // MSBuild
  ]),
  // The runner of a script, whatever the script checks.
  ...signs([], true, [
    /^npm (?:ERR!|error) |ELIFECYCLE|ERR_PNPM_|^error Command (?:failed|")|^error: script ".*" exited|exited with code [1-9]\d*$/,
    /^g?make(?:\[\d+\])?: \*\*\* (?!.*\(ignored\))|^error: (?:[Rr]ecipe .* failed|test failed)|^task: Failed|ERROR +(?:task|run) failed/,
    /^rake aborted!|returned with error code [1-9]|^Execution halted|^ *\w+: FAIL code|^nox > Session .* failed/,
    /^\[ERROR\] (?:Failed to execute goal|\[Help \d\])|^\[error\] Total time|^ *NX +Running targets? .* failed/,
  ]),
  ...signs([], false, [
    /command not found|: not found$|is not recognized as |^(?:ModuleNotFound|Import|Syntax)Error\b|No module named|^Error: Cannot find module/,
    /^Node\.js v\d+\.\d+\.\d+$|^Segmentation fault|^Killed$|heap out of memory|^error: |^\[ERROR\] Error: /,
  ]),
];

export const SUCCESSES: Sign[] = [
  ...signs(['test'], true, [
    // A file that fails to load counts against the files, not the tests.
    /^ *Test (?:Files|Suites):? +(?:\d+ skipped, )?[1-9]\d* passed|^ *Tests: .*\d passed \(\d+ assertions/,
    // Playwright lists failures just above its count of passes.
    /^\n(?: +\d+ skipped\n)? +[1-9]\d* passed \(/,
    /^ *0 fail$|^[#ℹ] fail +0$|^ok \| \d+ passed/,
    /^(?:=+ )?[1-9]\d* passed(?:, \d+ \w+)* in [\d.]+ ?s/,
    /^Ran [1-9]\d* tests? in .*\n+OK\b|^OK \(\d+ tests?|^OK, but /,
    /^[1-9]\d* (?:examples?|runs|tests?|doctests?),.* 0 failures/,
    /^\[ FAIL 0 \||^Status: (?:OK|\d+ NOTEs?$)|^0 errors [✔v]|^100% tests passed|^\[ {2}PASSED {2}\]|^\*\* TEST SUCCEEDED/,
    /\b[Aa]ll (?:\d+ )?tests passed|Test run with .* passed after|^Test summary: total: \d+, failed: 0|^ *Summary \[.* passed/,
    /^ *(?:\w+: )?[1-9]\d* passed[,;] 0 failed|^ *Passed: +[1-9]\d*\n *Failed: +0$|^Tests Passed: [1-9]\d*, Failed: 0/,
    /^ *([1-9]\d*)\/\1 (?:tests |checks )?passed/,
  ]),
  ...signs(['test'], false, [
    /^ok +\S+ +(?:\(cached\)|[\d.]+s)|^PASS$|^test result: ok\.|^Passed! +- |^Test Run Successful/,
    /Executed [1-9]\d* tests?, with 0 failures|^ *[1-9]\d* passing \(|^[.sxX]+ +\[100%\]$/,
  ]),
  ...signs(['lint', 'types'], true, [
    /^All checks passed!|^0 issues\.|no offenses detected|^No issues found!|^✖ \d+ problems? \(0 errors|No ESLint warnings or errors/,
    /^All matched files use Prettier|^\d+ files? (?:already formatted|would be left unchanged)|^Found \d+ warnings? and 0 errors/,
    /^Found \d+ errors? \(\d+ fixed, 0 remaining|^Summary: 0 error|^Your code has been rated at 10\.00/,
    /inspected, (\d+) offenses? detected, \1 offenses? corrected$/,
  ]),
  ...signs(['lint'], false, [/^Checked \d+ files? in |^No syntax errors detected in /]),
  ...signs(['types', 'lint'], true, [
    /^Success: no issues found|^0 errors, \d+ warning|\[OK\] No errors|found 0 errors and|^No errors!/,
  ]),
  ...signs(['build', 'types', 'lint'], true, [/^ *Finished .*target\(s\) in/]),
  ...signs(['build'], true, [
    /^✓ built in |^Build succeeded|^Build complete!|^\*\* BUILD SUCCEEDED|^Successfully built |^✓ Built |^ *0 Error\(s\)/,
    /^webpack .*compiled (?:successfully|with \d+ warning)|^\[SUCCESS\] Generated static|\(Static\) +prerendered|\[build\] Complete!/,
  ]),
  ...signs(['build'], false, [/Build success in |^\[100%\] Built target/]),
  ...signs([], true, [
    /BUILD SUCCESS|^ *Tasks: +(\d+) successful, \1 total|Successfully ran target|congratulations :\)|^\[success\] Total time/,
  ]),
];

/** Tools that can be told to fail on warnings, and then print the same summary as when they pass. */
export const WARNED: Sign[] = signs(['lint', 'types'], true, [
  /^Found [1-9]\d* warnings? and 0 errors|^0 errors, [1-9]\d* warning|found 0 errors and [1-9]/,
]);

/** A run, or one package of it, had nothing to check. */
export const NOTHING_RAN: Sign[] = [
  ...signs(['test'], false, [
    /\[no test(?:s to run| files)\]|^test result: ok\. 0 passed|^ *Summary \[.*\] 0 tests run|^ok \| 0 passed/,
    /^ *Tests:? +(?:\d+ (?:skipped|todo|pending)[, |]*)*(?:\d+ total|\(\d+\)|no tests|\(0 assertions\))?$/, // jest, vitest, pest
    /^[#ℹ] pass +0$|^1\.\.0\b|^ *0 (?:pass|passing|passed|specs|scenarios)\b|^ *\d+ skipped$|^Executed 0 of /,
    /^(?:=+ )?(?:\d+ (?:skipped|deselected|xfailed|warnings?),? )+in [\d.]+ ?s|^s+ +\[100%\]$/, // pytest
    /^Ran 0 tests|^Ran (\d+) tests? in .*\n+OK \(skipped=\1\)|^Found 0 test/, // unittest
    /^0 (?:examples|runs|tests)\b|^(\d+) (?:examples?|runs|tests?),.* \1 (?:pending|skips|skipped|excluded)/, // RSpec, Minitest, ExUnit
    /Tests run: (\d+), Failures: 0, Errors: 0, Skipped: \1\b|Tests are skipped|^> Task \S*:(?:test|\w+Test) (?:NO-SOURCE|SKIPPED)/,
    /Passed: +0\b|^Test summary: .*succeeded: 0\b|^Tests: (\d+), Assertions: 0, Skipped: \1\b|\| PASS 0 \]/, // .NET, Pester, PHPUnit, testthat
    /Executed 0 tests|Test run with 0 tests|^\[ {2}PASSED {2}\] 0 tests|All tests skipped|^There are no tests to run/,
    /^(?:\[\w+\] |\W{0,4})[Nn]o (?:matching )?(?:tests?|specs?)(?: files?| cases?| suites?)?(?: (?:were|was|is|are))? (?:found|to run|ran|run|executed|match|available|specified|configured|defined|yet)/,
  ]),
  ...signs(['test', 'lint', 'types'], false, [
    /^g?make: (?:Nothing to be done for|\S+ is up to date)|^Checked 0 files|^0 files inspected|No Python files found/,
  ]),
  ...signs([], false, [
    /^No tasks were (?:executed|run)|^ *Tasks: +0 successful, 0 total|NX +No (?:tasks|projects)|^No projects (?:matched|found)/,
    /^None of the (?:selected )?packages has a|lerna \w+ run No packages found/,
  ]),
];

/** The runner, or what it was told to check, is not there. */
export const NO_TARGET = new RegExp(
  [
    /ERROR: (?:file or directory )?not found: |\S*python[\d.]*(?:\.exe)?: No module named |mypy: can't read file /,
    /Could not find '|(?:Error: )?No test(?: file)?s found|No files matching the pattern /, // node, jest, vitest, mocha, ESLint
    /error: no test target named |stat \S+: directory not found/, // Cargo, Go
  ]
    .map(({ source }) => `^(?:${source}).*`)
    .join('|'),
  'm',
);

/** At least one test ran, though other packages or files may have had none. */
export const TESTS_RAN: Sign[] = signs(['test'], false, [
  /^ok +\S+ +(?:\(cached\)|[\d.]+s)(?!.*no tests to run)|^> Task \S*:(?:test|\w+Test)(?: UP-TO-DATE| FROM-CACHE)?$/,
  /^(?! *Test (?:Files|Suites)).*\b[1-9]\d* (?:tests? )?pass(?:ed|ing)?\b|^[#ℹ] pass +[1-9]|Passed: +[1-9]|^[sxX]*\.[.sxX]* +\[ *\d+%\]$/,
  /Tests run: (\d+), Failures: 0, Errors: 0, Skipped: (?!\1\b)|^Ran ([1-9]\d*) tests? in .*\n+OK(?! \(skipped=\2\))/,
  /^([1-9]\d*) (?:examples?|runs|tests?|doctests?),(?!.* \1 (?:pending|skips|skipped|excluded))/,
  /Executed [1-9]\d* tests?|Test run with [1-9]|^OK \([1-9]|^100% tests passed|^\[ {2}PASSED {2}\] [1-9]|succeeded: [1-9]/,
]);

/** These leave room for a failure on another line, so they count only where every line is seen and none hints at one. */
export const BARE_SUCCESSES: Sign[] = [
  ...signs(['test'], false, [/^[ ✓✔]*(?:Tests:? +)?(?:\d+ skipped, )?[1-9]\d* (?:tests? |specs? )?passed\b|^OK$/]),
  ...signs(['lint'], false, [/\.{4}Passed$/]),
];
