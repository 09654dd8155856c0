import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { codexSession } from '../support/codex-session.ts';
import { preloading } from '../support/platform.ts';
import { DOGEAR } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';
import { begun, heirOf, leave, statusOf } from './support.ts';

const STARTUP = { hook_event_name: 'SessionStart', source: 'startup' };

function withWorkTree() {
  const main = begun('Add refunds to the till.', { git: true });
  const { box } = main;
  const tree = join(box.home, 'guide');
  box.git('commit', '--allow-empty', '--message', 'Begin');
  box.git('worktree', 'add', tree);
  const other = begun('Write the guide.', { box: { ...box, project: tree } });
  other.start();
  return { main, other, box, tree };
}

describe('a waiting handoff', () => {
  test('belongs to its work tree, which cancels only its own', () => {
    const { main, other, box, tree } = withWorkTree();
    for (const it of [main, other]) leave(it);
    expect(box.json(['handoff', '--cancel'], { cwd: tree })).toEqual({ cancelled: true });
    expect(scene({ box: other.box }).start().stdout).toBe('');
    leave(other);
    expect(scene({ box }).start().context).toContain('Add refunds');
    expect(scene({ box: other.box }).start().context).toContain('Write the guide');
  });

  test('of a removed work tree waits where it was left', () => {
    const { other, box, tree } = withWorkTree();
    box.git('worktree', 'remove', tree);
    leave(other);
    expect(scene({ box }).start().context).toContain('Write the guide');
  });

  test('is taken once from where earlier releases kept it', () => {
    const { box } = begun('Add refunds to the till.');
    const left = box.json(['handoff']);
    const folder = join(box.store, 'projects', left.from.project.id);
    rmSync(join(folder, 'handoffs'), { recursive: true });
    box.write(join(folder, 'handoff.json'), left);
    expect([1, 2].map(() => scene({ box }).start().stdout.includes('Add refunds'))).toEqual([true, false]);
  });

  test('is left by `claude -p` and `codex exec`, and taken after a clear', () => {
    const giver = begun('Add refunds to the till.');
    const { box } = giver;
    leave(giver);
    const env = { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' };
    expect(scene({ box }).hook(STARTUP, { env }).stdout).toBe('');
    const transcript_path = box.write('../rollout-1.jsonl', '{"type":"session_meta","payload":{"source":"exec"}}\n');
    expect(box.hook('codex', { ...STARTUP, session_id: 'c1', cwd: box.project, transcript_path }).stdout).toBe('');
    expect(scene({ box }).hook({ ...STARTUP, source: 'clear' }, { env }).context).toContain('Add refunds');
  });

  test.skipIf(process.platform === 'win32')('is left by a client whose command line has the prompt', () => {
    const giver = begun('Add refunds to the till.');
    const { box } = giver;
    leave(giver);
    const hook = JSON.stringify([DOGEAR, 'hook', 'copilot']);
    const client = box.write(
      '../copilot',
      `require('child_process').spawnSync(process.execPath, ${hook}, { stdio: 'inherit' })`,
    );
    const start = (sessionId, ...args) => {
      const input = JSON.stringify({ sessionId, cwd: box.project, source: 'new' });
      return spawnSync(process.execPath, [client, ...args], { env: box.env, input, encoding: 'utf8' }).stdout;
    };
    expect(start('one', '-p', 'Name this commit')).toBe('');
    expect(start('two', '--model', 'large')).toContain('Add refunds');
  });
});

describe('--from', () => {
  test('prints the brief, uses up the handoff, and replaces an earlier link', () => {
    const first = begun('Add refunds to the till.');
    const { box } = first;
    const second = begun('Write the guide.', { box });
    const heir = begun('Take over the earlier work.', { box, start: Date.now() - 60_000 });
    leave(first);
    expect(heir.asAgent(['handoff', '--from', first.session.sessionId]).stdout).toMatch(
      /^Session record[\s\S]*refunds/,
    );
    expect(statusOf(heir)).toMatchObject({ handoff: null, lastBrief: { compaction: 0 } });
    expect(heir.compact()).toMatch(/Latest request.*\n> Add refunds.*\n> .*Take over/);
    expect(heir.asAgent(['handoff', '--from', second.session.sessionId]).stderr).toContain('in place of');
    expect(heir.compact()).not.toContain('refunds');
  });

  test('refuses the session itself, and does not guess that there is a new one', () => {
    const it = begun('Add refunds to the till.');
    const args = ['handoff', '--from', it.session.sessionId];
    expect(it.asAgent(args).stderr).toContain('cannot take itself over');
    expect(it.box.run(args).stderr).toContain('No other session is live');
  });

  test('brings work back to the session that gave it, in the order in which it was done', () => {
    const first = begun('Add refunds to the till.');
    first.session.reply('Refunds are in.');
    const second = heirOf(first, 'Add the gift card screen.');
    first.asAgent(['handoff', '--from', second.session.sessionId]);
    expect(first.compact()).toMatch(/Latest request.*\n> Add the gift card[\s\S]*Add refunds/);
  });

  test('counts at once in a read-only sandbox, and a hook then stores it', () => {
    const giver = begun('Add refunds to the till.');
    const { box } = giver;
    giver.asAgent(['pin', 'Use cents.']);
    const heir = codexSession({ folder: box.project, start: Date.now() - 60_000 }).prompt('Go on.');
    const save = () => box.write(join(box.home, '.codex', heir.file), String(heir));
    const { NODE_OPTIONS } = preloading(join(import.meta.dirname, '../support/read-only-store.cjs'));
    const sandboxed = (...args) => box.run(args, { env: { NODE_OPTIONS, CODEX_THREAD_ID: heir.sessionId } }).stdout;
    save();
    const output = sandboxed('handoff', '--from', giver.session.sessionId);
    expect(output).toMatch(/Add refunds[\s\S]*\ndogear-receipt /);
    heir.now = Date.now();
    heir.bash(`dogear handoff --from ${giver.session.sessionId}`, output);
    const transcript_path = save();
    expect(sandboxed('brief')).toMatch(/Add refunds[\s\S]*Use cents/);
    expect(sandboxed('pin')).toContain('Use cents');
    box.hook('codex', { hook_event_name: 'PreCompact', session_id: heir.sessionId, cwd: box.project, transcript_path });
    expect(statusOf(giver).continuedBy).toMatchObject([{ host: 'codex', id: heir.sessionId }]);
  });
});

test("a project's reset names its work trees, live sessions and handoffs before it asks", () => {
  const { main, other, box } = withWorkTree();
  for (const it of [main, other]) leave(it);
  begun('Fix the logo.', { box });
  const { stdout, status } = box.run(['reset']);
  expect(status).not.toBe(0);
  expect(stdout.replace(/\s+/g, ' ')).toMatch(/2 handoffs.*also forgets 1 session.*2 work trees.*Still live/);
});
