import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { pathWord } from '../../src/text/shell-quote.ts';
import { HAS_FILE_MODES, HAS_SYMLINKS } from '../support/platform.ts';
import { setupBox } from './support.ts';

const modeOf = (path) => statSync(path).mode & 0o777;
const THEIRS = { hooks: [{ type: 'command', command: 'notify && dogear hook claude' }] };

test('adds the default hooks, and a second run changes nothing', () => {
  const box = setupBox();
  expect(box.init().status).toBe(0);
  const group = { hooks: [{ type: 'command', command: `${pathWord(box.launcher)} hook claude`, timeout: 30 }] };
  expect(box.hooks()).toEqual({
    PreCompact: [group],
    SessionEnd: [{ hooks: [{ ...group.hooks[0], timeout: 3 }] }],
    SubagentStop: [{ matcher: '^$', ...group }],
    SessionStart: [group],
  });

  const before = box.everything();
  expect(box.init().stdout).toContain('nothing to change');
  expect(box.everything()).toEqual(before);
});

test.runIf(HAS_FILE_MODES)('backs the settings up in a store that only its owner can read', () => {
  const box = setupBox();
  box.write(box.settings, '{"model": "opus"}');
  const [, backup] = /kept as (.+)/.exec(box.init().stdout);
  expect(box.read(backup)).toBe('{"model": "opus"}');
  expect(box.storedFiles()).toContain(backup);
  for (const path of box.storedFiles()) {
    expect([modeOf(dirname(path)), modeOf(path)]).toEqual([0o700, path === box.launcher ? 0o700 : 0o600]);
  }
});

test.each([
  ['a trailing comma', '{\n  "model": "opus",\n}', 'line 2: a comma follows the last item'],
  ['a missing comma', '{\n  "a": 1\n  "b": 2\n}', 'line 3: comma expected'],
  ['a list', '[]', 'line 1: the settings must be an object'],
  ['hooks of the wrong type', '{\n"hooks": []}', 'line 2: "hooks" must be an object'],
  ['an event of the wrong type', '{"hooks": {"SessionStart": {}}}', '"SessionStart" must be a list'],
  ['a repeated key', '{"hooks": {},\n"hooks": {}}', 'line 2: "hooks" appears twice'],
  ['endless nesting', '['.repeat(100_000), 'nested too deeply'],
  ['UTF-16', Buffer.from('\ufeff{}', 'utf16le'), 'as UTF-8 text'],
])('leaves settings with %s byte for byte, and says why', (_name, content, cause) => {
  const box = setupBox();
  box.write(box.settings, content);
  const { status, stderr } = box.init();
  expect(status).toBe(1);
  expect(stderr).toContain(cause);
  expect(stderr).toContain(box.settings);
  expect(readFileSync(box.settings).equals(Buffer.from(content))).toBe(true);
});

test('keeps comments, and says that this host cannot read them', () => {
  const box = setupBox();
  box.write(box.settings, '// mine\n{}');
  expect(box.init()).toMatchObject({ status: 0, stderr: expect.stringContaining('ignores the whole file') });
  expect(box.read(box.settings)).toMatch(/^\/\/ mine\n\{\n {2}"hooks"/);
});

test.runIf(HAS_SYMLINKS && HAS_FILE_MODES).each([true, false])(
  'writes through a symbolic link (target exists: %s)',
  (exists) => {
    const box = setupBox();
    const target = join(box.home, 'dotfiles/claude.json');
    if (exists) chmodSync(box.write(target, '{}'), 0o664);
    mkdirSync(dirname(box.settings));
    symlinkSync('../dotfiles/claude.json', box.settings);
    box.init();
    expect(box.hooks(target)).toHaveProperty('PreCompact');
    expect(modeOf(target)).toBe(exists ? 0o664 : 0o600);
    box.run(['uninstall']);
    expect(lstatSync(box.settings).isSymbolicLink()).toBe(true);
    expect(existsSync(target)).toBe(exists);
  },
);

test('a dry run shows the change without secrets, and touches nothing', () => {
  const box = setupBox();
  box.write(box.settings, '{"env": {"DB_PASSWORD": "wet-otter-71-lamp"}}');
  const before = box.everything();
  const { stdout } = box.init('--dry-run');
  expect(stdout).toMatch(/\+.*"PreCompact"/);
  expect(stdout).not.toContain('wet-otter');
  expect(box.everything()).toEqual(before);
});

test('without --host it attaches to the hosts that it finds, in the folder that their variable names', () => {
  const box = setupBox();
  const env = { PATH: '/nowhere', CLAUDE_CONFIG_DIR: join(box.home, 'work') };
  expect(box.run(['init'], { env })).toMatchObject({ status: 1, stderr: expect.stringContaining('--host claude') });
  mkdirSync(env.CLAUDE_CONFIG_DIR);
  expect(box.run(['init'], { env }).status).toBe(0);
  expect(box.hooks(join(box.home, 'work/settings.json'))).toHaveProperty('SessionStart');
});

test('an unknown host is refused with the choices', () => {
  expect(setupBox().run(['init', '--host', 'vim']).stderr).toMatch(/no host "vim".*claude/);
});

test('uninstall finds a project from anywhere, and takes away the file, folder and launcher that init made', () => {
  const box = setupBox({ git: true });
  box.run(['init', '--host', 'claude', '--project'], { cwd: dirname(box.write('src/a.js', '')) });
  expect(box.hooks('.claude/settings.local.json')).toHaveProperty('PreCompact');
  expect(box.run(['uninstall'], { cwd: box.home }).status).toBe(0);
  expect([join(box.project, '.claude'), box.launcher].filter(existsSync)).toEqual([]);
});

test("uninstall --project leaves the user's hooks working", () => {
  const box = setupBox();
  box.init();
  box.init('--project');
  box.run(['uninstall', '--project']);
  expect([box.settings, box.launcher, join(box.project, '.claude')].map(existsSync)).toEqual([true, true, false]);
});

test('uninstall keeps what was added after init, even with the store gone', () => {
  const box = setupBox();
  box.init();
  const hooks = box.hooks();
  hooks.SessionStart.push(THEIRS);
  hooks.PreCompact[0].hooks.push(...THEIRS.hooks);
  box.write(box.settings, { hooks, model: 'opus' });
  rmSync(box.store, { recursive: true });
  box.run(['uninstall']);
  expect(JSON.parse(box.read(box.settings))).toEqual({
    hooks: { PreCompact: [THEIRS], SessionStart: [THEIRS] },
    model: 'opus',
  });
});

test('init keeps the position, options and features of hooks that an earlier store left', () => {
  const box = setupBox();
  const ours = (command) => ({ hooks: [{ type: 'command', command, timeout: 90 }] });
  const layout = (group) => ({
    SessionEnd: [group],
    PreCompact: [group, THEIRS],
    SubagentStop: [group],
    SessionStart: [THEIRS, group],
    PreToolUse: [group],
  });
  box.write(box.settings, { hooks: layout(ours("'/old home/bin/dogear' hook claude")) });
  box.init();
  expect(box.hooks()).toEqual(layout(ours(`${pathWord(box.launcher)} hook claude`)));
});

test('doctor asks for init when the hook for the summary is missing, and init adds it', () => {
  const box = setupBox();
  box.init();
  const { PreCompact, SessionStart } = box.hooks();
  box.write(box.settings, { hooks: { PreCompact, SessionStart } });
  expect(box.run(['doctor']).stdout).toMatch(/none for SubagentStop\s+.*dogear init --host claude/);
  box.init();
  expect(box.hooks().SubagentStop).toMatchObject([{ matcher: '^$' }]);
});
