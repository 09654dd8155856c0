// The branches for Windows and macOS, with the platform's name and its refusals played by the test.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { isGitAStub } from '../../src/disk/git/stub.ts';
import { configFolder } from '../../src/hosts/claude/folders.ts';
import { setup as claude } from '../../src/hosts/claude/setup.ts';
import { setup as codex } from '../../src/hosts/codex/setup.ts';
import { launch } from '../../src/hosts/shared/plugin/launcher.ts';
import { inHostShell } from '../../src/setup/health/host-shell.ts';
import { writeSettings } from '../../src/setup/settings-io.ts';
import { Store } from '../../src/store/store.ts';
import { sandbox } from '../support/sandbox.ts';

const playPlatform = (name) => vi.spyOn(process, 'platform', 'get').mockReturnValue(name);

function refuse(name, syscall, times) {
  const spy = vi.spyOn(fs, name);
  for (let count = 0; count < times; count++)
    spy.mockImplementationOnce(() => {
      throw Object.assign(new Error('refused'), { code: 'EPERM', syscall });
    });
  syncBuiltinESMExports();
}

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

test('on Windows a write waits for a file that is open, but not for ever', () => {
  const box = sandbox();
  const path = box.write('settings.json', 'old');
  playPlatform('win32');
  refuse('renameSync', 'rename', 3);
  writeSettings(path, 'new');
  refuse('renameSync', 'rename', 1000);
  expect(() => writeSettings(path, 'newer')).toThrow('Close the program that has it open');
  expect([box.read(path), fs.readdirSync(box.project)]).toEqual(['new', ['settings.json']]);
});

test('elsewhere a refusal is final', () => {
  const path = sandbox().write('settings.json', 'old');
  playPlatform('linux');
  refuse('renameSync', 'rename', 1);
  expect(() => writeSettings(path, 'new')).toThrow('writable');
});

test('on Windows only a write shows whether the store is read-only', () => {
  const { project } = sandbox();
  const store = new Store(project, Date);
  playPlatform('win32');
  refuse('mkdtempSync', 'mkdtemp', 1);
  expect([store.isReadOnly(), store.isReadOnly(), fs.readdirSync(project)]).toEqual([true, false, []]);
});

test.each([
  ['win32', 'USERPROFILE'],
  ['darwin', 'HOME'],
])("on %s the hosts' folders are below %s", (platform, variable) => {
  const { folder } = sandbox();
  const env = { HOME: join(folder, 'a'), USERPROFILE: join(folder, 'b') };
  playPlatform(platform);
  expect(configFolder(env)).toBe(join(env[variable], '.claude'));
});

test("doctor takes the shell that the host would, and never WSL's bash", () => {
  const box = sandbox();
  const files = 'Git/cmd/git.exe Git/bin/bash.exe own/bash.exe System32/bash.exe System32/powershell.exe';
  const [git, bash, own, , powershell] = files.split(' ').map((path) => box.write(path, ''));
  const PATH = [powershell, git].map(dirname).join(delimiter);
  const shellOf = (setup, env) => inHostShell('run', setup, env)?.[0];
  playPlatform('win32');
  expect(shellOf(claude, { PATH })).toBe(bash);
  expect(shellOf(claude, { PATH, CLAUDE_CODE_GIT_BASH_PATH: own })).toBe(own);
  expect(shellOf(claude, { PATH: dirname(powershell) })).toBe(powershell);
  expect(shellOf(codex, { PATH })).toBe(powershell);
});

test.runIf(process.platform === 'linux' && fs.existsSync('/usr/bin/git'))(
  "without the developer tools, macOS's own git is not started",
  () => {
    const brewed = dirname(sandbox().write('bin/git', ''));
    expect(isGitAStub({ PATH: '/usr/bin' })).toBe(false);
    playPlatform('darwin');
    expect([isGitAStub({ PATH: '/usr/bin' }), isGitAStub({ PATH: `${brewed}:/usr/bin` })]).toEqual([true, false]);
  },
);

test("on Windows OpenCode's plugin holds the client's exit only while a hook runs", async () => {
  const launcher = join(sandbox().folder, 'missing');
  const before = process.listenerCount('exit');
  playPlatform('win32');
  const answer = launch(
    { host: 'opencode', launcher, features: [] },
    { event: 'save', sessionId: 's', folder: '', messages: [] },
  );
  expect(process.listenerCount('exit')).toBe(before + 1);
  await answer;
  expect(process.listenerCount('exit')).toBe(before);
});
