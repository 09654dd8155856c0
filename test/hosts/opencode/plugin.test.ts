// The installed plugin file, run against stand-ins for both clients and the real launcher.
import { copyFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadV1, loadV2 } from '../../support/opencode-plugin.ts';
import { opencodeSession } from '../../support/opencode-session.ts';
import { HAS_SH } from '../../support/platform.ts';
import { sandbox } from '../../support/sandbox.ts';

const BRIEF = 'Session record from dogear';

async function install(generation, features = []) {
  const box = sandbox({ git: true });
  box.run(['init', '--host', 'opencode']);
  const text = box.read(join(box.home, '.config/opencode/plugins/dogear.js'));
  const copy = box.write(
    join(box.folder, 'plugin.mjs'),
    text.replace('"features":[]', `"features":${JSON.stringify(features)}`),
  );
  const { default: plugin } = await import(copy);
  const launcher = join(box.store, 'bin/dogear');
  copyFileSync(launcher, `${launcher}-real`);
  const calls = box.write(join(box.folder, 'calls'), '');
  const runInstead = (script) => writeFileSync(launcher, `#!/bin/sh\nprintf x >>${calls}\n${script}\n`);
  const restore = () => runInstead(`exec env -i HOME=${box.home} PATH="$PATH" ${launcher}-real "$@"`);
  restore();
  const session = opencodeSession({ generation, folder: box.project, start: Date.now() });
  const load = () => (generation === 1 ? loadV1 : loadV2)(plugin, session);
  return {
    box,
    session,
    load,
    client: await load(),
    launcher,
    runInstead,
    restore,
    launches: () => readFileSync(calls).length,
  };
}

describe.runIf(HAS_SH).each([1, 2])('in version %i', (generation) => {
  test('a brief is made once and repeated exactly, after a restart too, and no summariser sees it', async () => {
    const { box, session, client, load, launches } = await install(generation);
    session.prompt('Add refunds.').bash('git commit -m Refunds', '[main 4be91c2] Refunds');
    await client.summarise();
    session.compaction();
    const first = await client.request();
    expect(first).toEqual([expect.stringContaining('4be91c2')]);

    const before = launches();
    box.write('new.ts', '');
    session.edit('new.ts');
    await client.tool({ command: 'ls' });
    expect(await client.request()).toEqual(first);
    expect(launches()).toBe(before);
    expect(await (await load()).request()).toEqual(first);
    expect(await client.summarise()).toEqual([]);
    session.compaction();
    expect(await client.request()).toEqual([expect.stringMatching(/compaction 2.*4be91c2.*new\.ts/s)]);
  });

  test('a new session keeps its opening notes, and an old one gets none', async () => {
    const { box, session, client, load } = await install(generation);
    box.run(['pin', 'Amounts are in cents.']);
    session.prompt('Hello.');
    const opening = await client.request();
    expect(opening).toEqual([expect.stringContaining('Amounts are in cents.')]);
    session.reply('Hello.').prompt('Go on.');
    expect(await (await load()).request()).toEqual(opening);
    Object.assign(session, { sessionId: 'ses_old' }).messages.forEach(
      (message) => void Object.assign(message.info ?? {}, { sessionID: 'ses_old' }),
    );
    expect(await (await load()).request()).toEqual([]);
  });

  test('a long session is passed on whole, even if the hook before its compaction failed', async () => {
    const { box, session, client, runInstead, restore } = await install(generation);
    for (let turn = 0; turn < 300; turn++) session.prompt(`Request ${turn}`).reply('Done.');
    runInstead('exit 1');
    await client.summarise();
    restore();
    session.compaction();
    expect(await client.request()).toEqual([expect.stringContaining(BRIEF)]);
    expect(box.json(['log', '--kind', 'user'])).toHaveLength(300);
  });

  test('a launcher that is missing or talks nonsense stops nothing, and is not tried with every request', async () => {
    const { session, client, load, launcher, runInstead, launches } = await install(generation);
    session.prompt('Go.').compaction();
    runInstead('echo nonsense');
    expect([await client.request(), await client.request(), launches()]).toEqual([[], [], 1]);
    renameSync(launcher, `${launcher}-gone`);
    expect(await (await load()).request()).toEqual([]);
  });

  test('a launcher that hangs is given up', async () => {
    const { session, client, runInstead, launches } = await install(generation);
    session.prompt('Go.').compaction();
    runInstead('exec sleep 60');
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const request = client.request();
    await vi.waitUntil(launches, 10_000);
    await vi.advanceTimersByTimeAsync(21_000);
    expect(await request).toEqual([]);
  });

  test('a guard is told the call, and its refusal is thrown', async () => {
    const { box, session, client, runInstead } = await install(generation, ['guard']);
    session.prompt('Go.');
    runInstead(`cat >${box.folder}/payload; echo '{"refusal":"Already pushed."}'`);
    await expect(client.tool({ command: 'git push' })).rejects.toThrow('Already pushed.');
    expect(JSON.parse(box.read(`${box.folder}/payload`))).toMatchObject({
      event: 'guard',
      call: { input: { command: 'git push' } },
    });
  });
});

test.each([
  [[], { XDG_CONFIG_HOME: 'xdg' }, 'xdg/opencode'],
  [[], { XDG_CONFIG_HOME: 'xdg', OPENCODE_CONFIG_DIR: 'own' }, 'own'],
  [['--project'], {}, '.opencode'],
])('init %j with %j writes a plugin that doctor accepts and uninstall removes', (flags, env, folder) => {
  const box = sandbox({ git: true });
  const file = join(box.project, folder, 'plugins/dogear.js');
  box.run(['init', '--host', 'opencode', ...flags], { env });
  expect(box.read(file).match(/^import .*/gm)).toEqual(['import { spawn } from "node:child_process";']);
  expect(box.run(['doctor'], { env }).stdout).toContain('the hook answers a test call');
  box.run(['uninstall', ...flags], { env });
  expect(existsSync(file)).toBe(false);
});

test.runIf(HAS_SH)('a session that opens with a `!` command is still new at its first request', async () => {
  const { box, session, client } = await install(1);
  box.run(['pin', 'Amounts are in cents.']);
  session.add({ role: 'user' }).add({ role: 'assistant' }, [{ type: 'tool', tool: 'bash' }]);
  session.prompt('Add refunds.');
  expect(await client.request()).toEqual([expect.stringContaining('Amounts are in cents.')]);
});
