import { expect, test } from 'vitest';
import { outcomes, run } from './run.ts';

const GIT_BASH = { folder: 'C:/app' };
const POWERSHELL = { folder: 'C:/app', dialect: 'powershell' };
const WSL = { folder: '/mnt/c/app' };

test.each([
  ['cmd //c "npm run lint"', GIT_BASH],
  ['MSYS_NO_PATHCONV=1 cmd /c npm run lint', GIT_BASH],
  ['cmd.exe /d /s /C "call npm run lint 2>&1"', POWERSHELL],
  ['cmd /c npm run lint', POWERSHELL],
  ['cmd.exe /c "npm run lint"', WSL],
])('%s is a check', (line, place) => {
  expect([0, 1].map((status) => outcomes(line, '', status, place))).toEqual(
    [0, 1].map((status) => outcomes('npm run lint', '', status, place)),
  );
  expect(run(line, '', 1, place).checks).toHaveLength(1);
});

test('Git Bash turns /c into a path, so nothing has run', () => {
  expect(outcomes('cmd /c "npm test"', 'Microsoft Windows [Version 10.0]', 0, GIT_BASH)).toBe('');
});

test('after a single &, the status is that of the last command', () => {
  expect(outcomes('cmd /c "npm run lint & echo done"', 'done', 0, POWERSHELL)).toBe(
    outcomes('npm run lint; echo done', 'done'),
  );
});

test.each([
  [String.raw`cmd //c "cd /d D:\lib && del //q a.js"`, GIT_BASH, ['deleted D:/lib/a.js']],
  [String.raw`cmd /c del "my docs\a.md" 2>nul`, POWERSHELL, ['deleted C:/app/my docs/a.md']],
  [String.raw`cmd /c del %TEMP%\a.js`, POWERSHELL, []],
  [String.raw`ren src\a.js b.js`, POWERSHELL, ['deleted C:/app/src/a.js', 'edited C:/app/src/b.js']],
  ['ni lodash; ri Array', GIT_BASH, []],
])('the writes of %s', (line, place, expected) => {
  expect(run(line, '', 0, place).writes.map(({ change, path }) => `${change} ${path}`)).toEqual(expected);
});
