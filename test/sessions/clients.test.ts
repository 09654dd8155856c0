// Hosts that do not tell their hooks which process is theirs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { codexSession } from '../support/codex-session.ts';
import { DOGEAR, sandbox } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';

const RUNS_HOOKS = `process.on('message', (input) => process.send(
  require('child_process').spawnSync(process.execPath, ${JSON.stringify([DOGEAR, 'hook', 'codex'])}, { input }).status))`;
let sessions = 0;

/** A process that looks like Codex, and runs its hooks. */
function client(box, ...args) {
  const program = box.write(join(box.folder, 'codex'), RUNS_HOOKS);
  const child = spawn(process.execPath, [program, ...args], {
    env: box.env,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  onTestFinished(() => void child.kill());
  return {
    kill: () => child.kill() && once(child, 'exit'),
    async begin({ source = 'startup', hoursAgo = 0.1 } = {}) {
      const sessionId = `01a2d680-0000-7000-8000-${String(++sessions).padStart(12, '0')}`;
      const start = new Date(Date.now() - hoursAgo * 3_600_000);
      const session = codexSession({ folder: box.project, start: Number(start), sessionId });
      session.prompt('Add refunds to the till.');
      const file = box.write(join(box.home, '.codex', session.file), String(session));
      utimesSync(file, start, start);
      const call = { hook_event_name: 'SessionStart', source, session_id: sessionId, transcript_path: file };
      child.send(JSON.stringify({ ...call, cwd: box.project }));
      await once(child, 'message');
      return () => box.json(['sessions']).find(({ id }) => id === sessionId).live;
    },
  };
}

describe.skipIf(process.platform === 'win32')('a client among the ancestors of its hook', () => {
  test('keeps a session open overnight, until it is killed', async () => {
    const box = sandbox({ git: true });
    const terminal = client(box);
    await terminal.begin({ hoursAgo: 20 });
    expect(scene({ box }).start().context).toBeUndefined();
    await terminal.kill();
    expect(scene({ box }).start().context).toContain('Add refunds');
  });

  test('shows which session was cleared, unless it serves several terminals', async () => {
    const box = sandbox({ git: true });
    const [one, other, server] = [client(box), client(box), client(box, 'app-server')];
    const sessions = [await one.begin(), await other.begin(), await server.begin(), await server.begin()];
    await one.begin({ source: 'clear' });
    await server.begin({ source: 'clear' });
    expect(sessions.map((isLive) => isLive())).toEqual([false, true, true, true]);
  });
});
