// What is written for Windows is plain text, so it is checked on every platform.
import { expect, test } from 'vitest';
import { setup as claude } from '../../src/hosts/claude/setup.ts';
import { setup as copilot } from '../../src/hosts/copilot/setup.ts';
import { dogearRunsIn } from '../../src/notes/relay/in-output.ts';
import { hookCommand, isHookCommand } from '../../src/setup/hook-command.ts';
import { batchScript } from '../../src/setup/launcher.ts';
import { hookedEvents, withHooks } from '../../src/setup/shared-settings.ts';
import { parseLine } from '../../src/shell/syntax/parse-line.ts';
import { pathWord } from '../../src/text/shell-quote.ts';

const launcherOf = (name) => `C:\\Users\\${name}\\dogear\\bin\\dogear.cmd`;

test.each([
  ['ann', 'ann'],
  ['Ann Lee', '"Ann Lee"'],
  ["O'Neil", `"O'Neil"`],
  ['O’Neil', '"O’Neil"'],
  ['Мария 王', '"Мария 王"'],
  ['R&D (2), x', '"R&D (2), x"'],
  ["it's $me", `"it's "'$'"me"`],
])('the command for the profile %s starts with no quote, and is known again', (name, spelt) => {
  const launcher = launcherOf(name);
  const command = hookCommand('claude', claude, launcher);
  expect(command).toBe(`C:/Users/${spelt}/dogear/bin/dogear.cmd hook claude`);
  expect(isHookCommand(command, 'claude')).toBe(true);
  expect(isHookCommand(`${command} && echo done`, 'claude')).toBe(false);
  expect(isHookCommand(hookCommand('copilot', copilot, launcher), 'copilot')).toBe(true);
  for (const dialect of ['posix', 'powershell']) {
    expect(parseLine({ line: command, folder: 'C:/shop', dialect }).steps[0].path).toBe(launcher.replaceAll('\\', '/'));
    expect(dogearRunsIn({ line: `${pathWord(launcher)} pin x`, folder: 'C:/shop', dialect })).toEqual([['pin', 'x']]);
  }
});

test('a host that blocks on failure gets an ending that no shell of Windows rejects', () => {
  expect(hookCommand('copilot', copilot, launcherOf('ann'))).toMatch(/\.cmd hook copilot ; exit 0$/);
});

test.each([
  'C:/Users/ann/dogear/bin/dogear.cmd hook claude',
  String.raw`'C:/Users/O'\''Neil Jr/dogear/bin/dogear.cmd' hook claude`,
  "& 'C:/Users/O''Neil Jr/dogear/bin/dogear.cmd' hook claude; exit 0",
])('replaces the earlier command %s', (earlier) => {
  const hooks = [{ event: 'PreCompact', options: {} }];
  const command = hookCommand('claude', claude, launcherOf("O'Neil Jr"));
  const before = withHooks('', 'claude', hooks, earlier);
  expect(hookedEvents(before, 'claude')).toEqual(['PreCompact']);
  expect(withHooks(before, 'claude', hooks, command)).toBe(withHooks('', 'claude', hooks, command));
});

test("Copilot CLI's test for a marker takes a profile's name as plain text", () => {
  const invocation = { command: 'run', launcher: '', dueMarkers: 'C:\\O’Neil [x]\\due' };
  expect(JSON.parse(copilot.format.content(invocation, [])).hooks.postToolUse[0].command).toContain(
    "'C:\\O’’Neil `[x`]\\due",
  );
});

function scriptFor(profile, main) {
  const store = `${profile}\\dogear`;
  return batchScript({ store, node: 'C:\\node.exe', main, problem: `${store}\\bin\\last-problem` }, profile);
}

test.each(['C:\\Users\\Ann Lee', 'C:\\Users\\Мария'])('the launcher in %s needs no code page', (profile) => {
  const script = scriptFor(profile, `${profile}\\100%\\dogear.cjs`);
  expect(script).toMatch(/^[ -~\r\n]*$/);
  expect(script).toContain('\\100%%\\dogear.cjs');
  expect(script).not.toContain('chcp');
});

test("where it needs one, chcp comes before the first path and cannot read the hook's payload", () => {
  expect(scriptFor('C:\\Users\\ann', 'D:\\Проекты\\dogear.cjs')).toContain(
    '\r\nchcp 65001 <nul >nul\r\nset "DOGEAR_HOME',
  );
});

test('a store with other letters outside the profile is found from the script itself', () => {
  const paths = {
    store: 'D:\\Склад',
    node: 'C:\\node.exe',
    main: 'C:\\dogear.cjs',
    problem: 'D:\\Склад\\bin\\problem',
  };
  expect(batchScript(paths, 'C:\\Users\\ann')).toMatch(/^[ -~\r\n]*%~dp0[ -~\r\n]*$/);
});
