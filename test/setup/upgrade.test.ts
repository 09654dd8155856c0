// An upgrade in place from release 0.1.0, after which nobody runs `init`.
import { execSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { HOSTS } from '../../bench/hosts.ts';
import { installFirstRelease, STORED_NOTES } from '../support/first-release.ts';
import { importPlugin, loadV1, loadV2 } from '../support/opencode-plugin.ts';
import { opencodeSession } from '../support/opencode-session.ts';
import { sandbox } from '../support/sandbox.ts';

function upgraded() {
  const box = sandbox({ git: true });
  installFirstRelease(box);
  return box;
}

function work(session) {
  session.prompt('Add refunds.').bash('git commit -m Refunds', '[main 4be91c2] Refunds').reply('Committed.');
  session.prompt('Go on.');
}

function expectWholeBrief(text) {
  expect(text.split('Session record from dogear')).toHaveLength(2);
  for (const fact of ['4be91c2', ...STORED_NOTES]) expect(text).toContain(fact);
}

describe.skipIf(process.platform === 'win32')('the POSIX hooks of release 0.1.0', () => {
  test.each(['claude', 'codex', 'copilot', 'gemini'])('give %s a brief with the stored pin and task', (host) => {
    const box = upgraded();
    const it = HOSTS[host](box, Date.now() - 60_000);
    const run = ({ command, input, env }) =>
      execSync(command, { cwd: box.project, env: { ...box.env, ...env }, input: input(), encoding: 'utf8' });
    work(it.session);
    it.flush();
    if (it.before) run(it.before);
    if (it.logsFirst) it.compact();
    it.flush();
    expectWholeBrief(run(it.after));
    expect(box.json(['status']).lastError).toBeNull();
  });

  test.each([1, 2])('give OpenCode %i a brief with the stored pin and task, and still guard', async (generation) => {
    const box = upgraded();
    const session = opencodeSession({ generation, folder: box.project, start: Date.now() - 60_000 });
    const plugin = await importPlugin(box, '.config/opencode/plugins/dogear.js');
    const client = await (generation === 1 ? loadV1 : loadV2)(plugin, session);
    work(session);
    await client.summarise();
    session.compaction();
    expectWholeBrief((await client.request()).join('\n'));
    box.write('.env', 'COLOUR=red\n');
    await expect(client.tool({ command: 'cat .env' })).rejects.toThrow('refused reading .env');
  });
});
