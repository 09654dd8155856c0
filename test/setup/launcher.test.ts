import { chmodSync, cpSync, existsSync, mkdirSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { setup } from '../../src/hosts/claude/setup.ts';
import { hookCommand, isHookCommand } from '../../src/setup/hook-command.ts';
import { HAS_FILE_MODES, HAS_SH, WINDOWS } from '../support/platform.ts';
import { DOGEAR } from '../support/sandbox.ts';
import { setupBox } from './support.ts';

const answer = ({ stdout }) => JSON.parse(stdout).dogear_probe;

/** An installation of its own, which a test may break. */
function installedCopy() {
  const box = setupBox();
  const main = join(box.folder, 'copy/dogear.cjs');
  cpSync(dirname(DOGEAR), dirname(main), { recursive: true });
  box.shell(`"${process.execPath}" "${main}" init --host claude`, box.env);
  return { ...box, main, problem: join(box.store, 'bin/last-problem') };
}

/** Windows allows neither quotation marks nor backslashes in a name. */
const ODD_NAMES = WINDOWS ? ["it's (mine) [1]"] : [`it's "mine" [1]`, '$HOME `id` \\'];

test.each(['Test User', ...ODD_NAMES, 'Пользователь 日本語'])(
  'works in a folder named %s, with no node on PATH',
  (name) => {
    const box = setupBox();
    const env = { DOGEAR_HOME: join(box.folder, name) };
    box.run(['init', '--host', 'claude'], { env });
    expect(answer(box.shell(box.hooks().PreCompact[0].hooks[0].command))).toBe(version);

    rmSync(join(env.DOGEAR_HOME, 'setup'), { recursive: true });
    box.run(['uninstall'], { env });
    expect(box.hooks()).toBeUndefined();
  },
);

test("serves people's commands from its own store, with their exit status", () => {
  const box = installedCopy();
  box.write(box.main, 'console.log(process.env.DOGEAR_HOME, process.argv[3]); process.exit(3);');
  const result = box.shell(`"${box.launcher}" log "two words"`, { DOGEAR_HOME: '/elsewhere' });
  expect(result).toMatchObject({ status: 3, stdout: `${box.store} two words\n` });
  expect(existsSync(box.problem)).toBe(false);
});

test('an upgrade moves the launcher on and leaves the settings alone', () => {
  const box = installedCopy();
  const before = box.read(box.settings);
  rmSync(box.main);
  box.init();
  expect(box.read(box.settings)).toBe(before);
  expect(answer(box.shell(`"${box.launcher}" hook claude`))).toBe(version);
});

const loseNode = (box) =>
  box.write(
    box.launcher,
    box
      .read(box.launcher)
      .replace(/^(set ")?dogear_node=[^"\n]*/m, '$1dogear_node=/gone')
      .replace(/(for dogear_node in ).*/, '$1node; do'),
  );

test('falls back to the node on PATH', () => {
  const box = installedCopy();
  loseNode(box);
  expect(answer(box.shell(`"${box.launcher}" hook claude`, { PATH: dirname(process.execPath) }))).toBe(version);
});

test.skipIf(process.platform === 'win32')("follows the link that Homebrew moves to a new Node's folder", () => {
  const box = setupBox();
  const [old, upgraded, link] = ['Cellar/1/node', 'Cellar/2/node', 'bin/node'].map((path) => join(box.folder, path));
  // Node gives its real path, so a copy would be needed for it to lie in the cellar.
  const asIfAtOld = box.write(
    'as-if.cjs',
    `process.execPath = require('node:fs').realpathSync(${JSON.stringify(old)});`,
  );
  chmodSync(box.write(old, `#!/bin/sh\nexec '${process.execPath}' "$@"`), 0o755);
  mkdirSync(dirname(link));
  symlinkSync(old, link);
  box.run(['init', '--host', 'claude'], { env: { PATH: dirname(link), NODE_OPTIONS: `--require "${asIfAtOld}"` } });

  renameSync(dirname(old), dirname(upgraded));
  rmSync(link);
  symlinkSync(upgraded, link);
  expect(answer(box.shell(`${box.launcher} hook claude`))).toBe(version);
});

test.each([
  ['Node is gone', loseNode, 'Node.js was not found'],
  ['dogear is gone', (box) => rmSync(box.main), 'moved or removed'],
  ['dogear crashes', (box) => box.write(box.main, 'process.exit(2)'), 'exit status 2'],
])('when %s, a hook exits 0 and leaves the cause', (_name, damage, cause) => {
  const box = installedCopy();
  damage(box);
  expect(box.shell(`"${box.launcher}" hook claude`)).toMatchObject({ status: 0, stdout: '' });
  if (HAS_FILE_MODES) expect(statSync(box.problem).mode & 0o777).toBe(0o600);
  expect(box.run(['doctor']).stdout).toMatch(new RegExp(`last problem.*${cause}`));
  expect(box.shell(`"${box.launcher}" status`).status).not.toBe(0);
});

/** Runs the launcher of an installation that is damaged, and gives what a host would parse. */
function afterDamage(damage) {
  const box = installedCopy();
  damage(box);
  const call = (host, payload) => {
    const { status, stdout, stderr } = box.shell(
      `"${box.launcher}" hook ${host}`,
      { PATH: join(box.project, 'bin') },
      payload,
    );
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout && JSON.parse(stdout);
  };
  return { box, call };
}

const loseInstall = (box) => rmSync(dirname(box.main), { recursive: true });
const event = (hook_event_name, session_id = 's1') => ({ session_id, hook_event_name });
const GONE = expect.stringMatching(/^dogear: .*moved or removed/);

test.runIf(HAS_SH).each(['claude', 'codex'])(
  '%s is told of a lost install at each start, and never where output does harm',
  (host) => {
    const { call } = afterDamage(loseInstall);
    const events = ['PreCompact', 'SessionEnd', 'SessionStart', 'SessionStart', 'PreToolUse', 'PreToolUse'];
    const told = { systemMessage: GONE };
    expect(events.map((name) => call(host, event(name)))).toEqual(['', '', told, told, told, '']);
    expect(
      call(host, { ...event('PreCompact', 's2'), custom_instructions: JSON.stringify(event('SessionStart')) }),
    ).toBe('');
  },
);

test.runIf(HAS_SH).each([
  ['gemini', (id) => ({ ...event('BeforeModel', id), llm_request: 'é'.repeat(500_000) }), { systemMessage: GONE }],
  ['kilo', (sessionId) => ({ sessionId, event: 'save' }), { notice: GONE, failed: true }],
  ['opencode', (sessionId) => ({ sessionId, event: 'save' }), { notice: GONE, failed: true }],
  ['copilot', (sessionId) => ({ sessionId, toolName: 'bash' }), { type: 'progress', message: GONE }],
])('%s is told of a lost install once in each session', (host, payload, told) => {
  const { call } = afterDamage(loseInstall);
  expect(['a', 'b', 'a', 'b'].map((id) => call(host, payload(id)))).toEqual([told, told, '', '']);
});

test.runIf(HAS_SH)('a Node on PATH that is too old counts as none', () => {
  const { call } = afterDamage((box) => {
    loseNode(box);
    chmodSync(box.write('bin/node', '#!/bin/sh\necho v12.22.9'), 0o755);
  });
  expect(call('claude', event('SessionStart')).systemMessage).toContain('Install version 20 or later');
});

test.runIf(HAS_SH)('for a host that blocks on failure, the command succeeds without its launcher', () => {
  const command = hookCommand('strict', { ...setup, blocksOnFailure: true }, '/no/such/store/bin/dogear');
  expect(setupBox().shell(command)).toMatchObject({ status: 0, stderr: expect.stringContaining('bin/dogear') });
  expect([isHookCommand(command, 'strict'), isHookCommand(command, 'claude')]).toEqual([true, false]);
});
