import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from 'vitest';
import { claudeSession } from '../support/claude-session.ts';
import { sandbox } from '../support/sandbox.ts';

export function example(name) {
  return readFileSync(resolve(import.meta.dirname, '../../examples/guards', name, '.dogear.json'), 'utf8');
}

/** A repository on `main` with a Claude Code session in it, whose before-tool hook can be asked about any call. */
export function guarded(config, { start } = {}) {
  const box = sandbox({ git: true });
  if (config) box.write('.dogear.json', config);
  const session = claudeSession({ folder: box.project, start }).prompt('Ship the refunds.');
  const payload = (tool_name, tool_input, tool_use_id = randomUUID()) => ({
    hook_event_name: 'PreToolUse',
    session_id: session.sessionId,
    transcript_path: box.write(resolve(box.folder, 'session.jsonl'), session.toString()),
    cwd: box.project,
    tool_name,
    tool_input,
    tool_use_id,
  });
  function call(...args) {
    const { status, stdout, stderr } = box.hook('claude', payload(...args));
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    const reply = JSON.parse(stdout || '{}');
    return { refusal: reply.hookSpecificOutput?.permissionDecisionReason, notice: reply.systemMessage };
  }
  /** The refusal, if any. A call that goes through must do so in silence, and not by a failure. */
  function refusal(...args) {
    const answer = call(...args);
    if (!answer.refusal) expect(answer.notice).toBeUndefined();
    return answer.refusal;
  }
  function commit(files) {
    for (const [path, text] of Object.entries(files)) box.write(path, text);
    box.git('add', '--all');
    box.git('commit', '--allow-empty', '--message', 'Work');
  }
  return { ...box, session, payload, call, refusal, commit, bash: (command, id) => refusal('Bash', { command }, id) };
}
