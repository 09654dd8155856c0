import { expect, test } from 'vitest';
import { outcomes, run } from './run.ts';

test.each([
  ['npm test', '', 0, 'ok'],
  ['npm test', '', 1, 'failed'],
  ['npm test | tail -3', 'a\nb\nc', 0, 'unknown'],
  ['npm test; echo done', 'a\ndone', 0, 'unknown'],
  ['npm test || true', 'a', 0, 'unknown'],
  ['npm test &', '', 0, 'unknown'],
  ['! npm test', 'a', 0, 'failed'],
  ['set -o pipefail; npm test | tail -1', 'a', 0, 'ok'],
  ['set -o pipefail; npm test | tail -1', 'a', 1, 'failed'],
  ['set -e; npm test; echo done', 'a\ndone', 0, 'unknown'],
  ['npm test; echo "exit: $?"', 'a\nexit: 1', 0, 'failed'],
  ['npm test >log 2>&1; s=$?; echo $s', '0', 0, 'ok'],
  ['npm test | tail -1; echo "exit: $?"', 'a\nexit: 0', 0, 'unknown'],
  [`npm test | tail -1; echo "exit: \${PIPESTATUS[0]}"`, 'a\nexit: 2', 0, 'failed'],
  ['npm test; s=$?; git stash pop; exit $s', 'a', 1, 'failed'],
  ['npm test && echo GOOD || echo BAD', 'a\nGOOD', 0, 'ok'],
  ['npm test && echo GOOD || echo BAD', 'a\nBAD', 0, 'failed'],
  ['npm test && echo end; echo end', 'a\nend', 0, 'unknown'],
  ['if npm test; then echo yes; else echo no; fi', 'no', 0, 'failed'],
  ['npm test || exit 1; echo on', 'on', 0, 'ok'],
  ['npm run lint && npm test', 'a', 0, 'ok ok'],
  ['npm run lint && npm test', 'a', 1, 'unknown unknown'],
  ['npm run lint && npm test', '✖ 2 problems (2 errors, 0 warnings)', 1, 'failed'],
  ['npm run lint && npm test', 'Tests: 1 failed, 1 total', 1, 'ok failed'],
  ['npm install && npm test', 'a', 1, 'unknown'],
  ['cd web && npm test', 'a', 1, 'failed'],
  ['cd web && npm test', 'bash: line 1: cd: web: No such file or directory', 1, ''],
  ['cd web && npm test | tail', '(eval):cd:1: no such file or directory: web', 1, ''],
  ['for p in a b; do pytest $p; echo "$p=$?"; done', 'a=0\nb=1', 0, 'ok failed'],
  ['for p in */; do pytest $p; done', '1 passed in 0.1s', 0, 'unknown'],
  ['echo A; pytest a | tail -1; echo B; pytest b | tail -1', 'A\n1 failed in 1s\nB\n2 passed in 1s', 0, 'failed ok'],
  ['pytest a | tail -1; pytest b | tail -1', '1 failed in 1s\n2 passed in 1s', 0, 'failed ok'],
  ['pytest a | tail -2; pytest b | tail -2', '1 failed in 1s\n2 passed in 1s', 0, 'unknown unknown'],
  ['node test.js | tail -1', '12/12 passed', 0, 'ok'],
  ['node test.js | tail -1', '2/12 passed', 0, 'unknown'],
  ['./test.sh', '3 passed, 2 failed', 0, 'unknown'],
  ['npx tsc --noEmit 2>&1 | head', '', 0, 'ok'],
  ['npx tsc --noEmit 2>&1 | grep error', '', 1, 'ok'],
  ['npx tsc --noEmit | grep cart.ts', '', 1, 'unknown'],
  ['npx tsc --noEmit | grep -v legacy', '', 1, 'unknown'],
  ['npx tsc >/dev/null; true', '', 0, 'unknown'],
  ['timeout 5 npx tsc | head', '', 0, 'unknown'],
  ['go build ./... 2>&1 | grep error', '', 1, 'unknown'],
  ['go test ./... | grep ok', 'ok  \tshop/a\t0.1s', 0, 'unknown'],
  ['go test ./... | head -1', 'ok  \tshop/a\t0.1s', 0, 'unknown'],
  ['npx jest 2>&1 | grep Tests:', 'Tests:       4 passed, 4 total', 0, 'unknown'],
  ['npx playwright test | tail -1', '  3 passed (4s)', 0, 'unknown'],
  ['npx mocha | grep passing', '  3 passing (4ms)', 0, 'unknown'],
  ['npm test | tail', '5 passed in 1s\nupload: connection refused', 0, 'unknown'],
  ['pytest | tail', 'bash: pytest: command not found', 0, 'failed'],
])('%s printing %j and exiting with %i: %s', (line, output, exitCode, expected) => {
  expect(outcomes(line, output, exitCode)).toBe(expected);
});

test('the step that was running when the line was cut short is never ok', () => {
  const cut = { cutShort: true };
  expect(outcomes('pytest | tail', '3 passed in 1s', 0, cut)).toBe('unknown');
  expect(outcomes('git commit -m a && git push', '[main 4be91c2] a', 143, cut)).toBe('ok unknown');
});

const WINDOWS = { dialect: 'powershell', folder: 'C:\\dev\\shop' };

test('PowerShell: folders, variables, exit codes and here-strings', () => {
  const line = `Set-Location .\\api; $env:CI = '1'; & "C:\\Program Files\\dotnet\\dotnet.exe" test 2>&1 | Select-Object -Last 1; Write-Host "exit $LASTEXITCODE"`;
  expect(run(line, 'Failed!  - Failed: 1, Passed: 2\r\nexit 1\r\n', 0, WINDOWS).checks).toMatchObject([
    { folder: 'C:/dev/shop/api', outcome: 'failed' },
  ]);
  expect(run("git commit -q -m @'\nIt's done\n\ngit push\n'@", '', 0, WINDOWS).actions).toMatchObject([
    { title: "It's done", outcome: 'ok' },
  ]);
});

test('PowerShell: a script block may not have run', () => {
  expect(outcomes('if (Test-Path a) { git push }', '', 0, WINDOWS)).toBe('unknown');
});
