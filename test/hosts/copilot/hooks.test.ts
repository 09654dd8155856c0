import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { copilotSession } from '../../support/copilot-session.ts';
import { HAS_SH, HOOK_SHELL } from '../../support/platform.ts';
import { sandbox } from '../../support/sandbox.ts';

const AFTER_TOOL = { toolName: 'bash', toolArgs: {}, toolResult: {} };

/** Runs the installed commands as the client does. */
function attached() {
  const box = sandbox({ name: "o'shop x" });
  Object.assign(box.env, { COPILOT_HOME: join(box.home, 'elsewhere'), DOGEAR_HOME: join(box.project, 'a store') });
  box.run(['init', '--host', 'copilot']);
  const file = join(box.env.COPILOT_HOME, 'hooks/dogear.json');
  const session = copilotSession({ folder: box.project }).prompt('Add refunds.').edit('a.js');
  const fire = (event, fields) => {
    box.write(join(box.env.COPILOT_HOME, 'session-state', session.sessionId, 'events.jsonl'), String(session));
    const input = JSON.stringify({ sessionId: session.sessionId, cwd: box.project, ...fields });
    const [{ command }] = JSON.parse(box.read(file)).hooks[event];
    const { status, stdout } = spawnSync(command, {
      shell: HOOK_SHELL,
      windowsHide: true,
      input,
      env: box.env,
      encoding: 'utf8',
    });
    expect(status).toBe(0);
    return stdout && JSON.parse(stdout).additionalContext;
  };
  const compact = () => {
    session.add('session.compaction_start');
    expect(fire('preCompact', { trigger: 'auto' })).toBe('');
  };
  return { box, file, session, fire, compact, launcher: join(box.env.DOGEAR_HOME, 'bin/dogear') };
}

test('the next hook delivers once, with the right number before or after the swap', () => {
  const { session, fire, compact } = attached();
  compact();
  expect(fire('postToolUse', AFTER_TOOL)).toContain('compaction 1.');
  session.add('session.compaction_complete', { success: true }).edit('b.js');
  expect(fire('postToolUse', AFTER_TOOL)).toBe('');
  compact();
  session.add('session.compaction_complete', { success: true }).edit('c.js');
  expect(fire('postToolUseFailure', { toolName: 'edit', error: 'No match' })).toContain('compaction 2.');
});

test('a resume after a manual compaction gives one brief', () => {
  const { session, fire, compact } = attached();
  compact();
  session.add('session.compaction_complete', { success: true });
  expect(fire('sessionStart', { source: 'resume' })).toBe('');
  expect(fire('userPromptSubmitted', { prompt: 'Go on.' })).toContain('Add refunds.');
});

test("a resume is silent while the prompt's hook, which the client runs beside it, is writing the brief", async () => {
  const { box, session, fire, compact } = attached();
  compact();
  session.add('session.compaction_complete', { success: true });
  expect(fire('sessionStart', { source: 'resume' })).toBe('');
  const payload = { sessionId: session.sessionId, cwd: box.project };
  // With a time that the transcript has not reached, the hook pauses after it has taken the marker.
  const input = JSON.stringify({ ...payload, prompt: 'Go on.', timestamp: Date.now() + 60_000 });
  const prompted = box.start(['hook', 'copilot'], { input });
  await vi.waitUntil(() => readdirSync(join(box.env.DOGEAR_HOME, 'due')).length === 0, { timeout: 30_000 });
  expect(box.hook('copilot', { ...payload, source: 'resume' }).stdout).toBe('');
  expect((await prompted).stdout).toContain('Add refunds.');
});

test('a resume gives the brief of a compaction that no hook saw, even just after another brief', () => {
  const { session, fire, compact } = attached();
  compact();
  session.add('session.compaction_complete', { success: true });
  expect(fire('userPromptSubmitted', { prompt: 'Go on.' })).toContain('compaction 1.');
  session.prompt('Go on.').add('session.compaction_start');
  session.add('session.compaction_complete', { success: true });
  expect(fire('sessionStart', { source: 'resume' })).toContain('compaction 2.');
});

test('a compaction that failed gives no brief', () => {
  const { session, fire, compact } = attached();
  compact();
  session.add('session.compaction_complete', { success: false });
  expect(fire('postToolUse', AFTER_TOOL)).toBe('');
});

test("a subagent leaves its parent's brief for the parent", () => {
  const { session, fire, compact } = attached();
  compact();
  expect(fire('postToolUse', { ...AFTER_TOOL, sessionId: 'child', parentAgentId: session.sessionId })).toBe('');
  expect(fire('postToolUse', AFTER_TOOL)).toContain('Add refunds.');
});

test.runIf(HAS_SH)("only this session's marker starts the launcher, and a missing launcher fails nothing", () => {
  const { box, fire, compact, launcher } = attached();
  compact();
  const started = join(box.folder, 'started');
  box.write(launcher, `#!/bin/sh\n: > ${started}\n`);
  fire('postToolUse', { ...AFTER_TOOL, sessionId: 'another' });
  expect(existsSync(started)).toBe(false);
  fire('postToolUse', AFTER_TOOL);
  expect(existsSync(started)).toBe(true);
  rmSync(launcher);
  expect(fire('postToolUse', AFTER_TOOL)).toBe('');
});

test('a new session starts with the handoff, and the commands find the old one', () => {
  const { box, file, fire } = attached();
  fire('postToolUse', AFTER_TOOL);
  expect(box.json(['status']).request.text).toBe('Add refunds.');
  expect(box.run(['handoff']).status).toBe(0);
  expect(fire('sessionStart', { sessionId: 'next', source: 'new' })).toContain('earlier Copilot CLI session');
  expect(box.run(['doctor']).status).toBe(0);
  box.run(['uninstall']);
  expect(existsSync(file)).toBe(false);
});

test('a rewind, which cuts the file short, takes the turn out of the brief', () => {
  const { box, session, fire, compact } = attached();
  const kept = session.records.length;
  session.prompt('Drop the tables.');
  compact();
  session.records.length = kept;
  session.prompt('Keep them.');
  fire('postToolUse', AFTER_TOOL);
  expect(box.json(['brief']).text).toMatch(/^(?!.*Drop the tables).*Keep them/s);
});
