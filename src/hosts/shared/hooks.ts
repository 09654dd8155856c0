// The hook protocol of Claude Code and Codex: payloads with `hook_event_name` and `session_id`, replies with
// `hookSpecificOutput`. Gemini CLI names a session in the same way, and uses only `sessionIn`.
import { asString, type JsonObject } from '../../text/json.ts';
import type { HookAnswer, HookCall, Moment } from '../contract/hooks.ts';

/** As long as someone who is leaving should wait, on a host that sets no short limit of its own. */
export const EXIT_WAIT_MS = 2000;

export function pidIn(value: unknown): number | undefined {
  return /^[1-9]\d{0,8}$/.test(String(value)) ? Number(value) : undefined;
}

/** Undefined for a payload that lacks the session's id or folder. */
export function sessionIn(payload: JsonObject): Pick<HookCall, 'sessionId' | 'folder' | 'transcriptPath'> | undefined {
  const [sessionId, folder, path] = [payload.session_id, payload.cwd, payload.transcript_path].map(asString);
  return sessionId && folder ? { sessionId, folder, transcriptPath: path || undefined } : undefined;
}

/** For Stop, PreCompact and SessionStart. `compactionWritten`: the host writes a compaction to its transcript before the hook runs. */
export function commonMoment(
  payload: JsonObject,
  { compactionWritten }: { compactionWritten: boolean },
): Moment | undefined {
  const { hook_event_name: event, source } = payload;
  if (event === 'Stop')
    return { moment: 'turnEnd', ending: 'finished', lastMessage: asString(payload.last_assistant_message) };
  if (event === 'PreCompact') return { moment: 'beforeCompaction', automatic: payload.trigger === 'auto' };
  if (event !== 'SessionStart') return undefined;
  if (source === 'compact') return { moment: 'afterCompaction', compactionWritten };
  if (source === 'resume') return { moment: 'resume' };
  if (source === 'fork') return { moment: 'start', cause: 'fork' };
  if (source === 'clear') return { moment: 'start', cause: 'new', afterClear: true };
  return source === 'startup' ? { moment: 'start', cause: 'new' } : undefined;
}

/** `hookEventName` is the event that takes the context. A refusal is always the answer to PreToolUse. */
export function reply(hookEventName: unknown, { forAgent, notice, refusal }: HookAnswer): string {
  const output = refusal
    ? { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: refusal }
    : forAgent && { hookEventName, additionalContext: forAgent };
  return output || notice ? JSON.stringify({ hookSpecificOutput: output || undefined, systemMessage: notice }) : '';
}
