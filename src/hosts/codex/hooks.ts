// https://developers.openai.com/codex/hooks
import { asString, type JsonObject } from '../../text/json.ts';
import type { HookAnswer, HookCall, HostHooks, Moment } from '../contract/hooks.ts';
import { denial } from '../shared/hooks/tool-requests.ts';
import { toolRequest } from './before-tool.ts';
import { sources } from './sources.ts';

const SESSION_STARTS = new Map<unknown, Moment>([
  ['startup', { moment: 'start', cause: 'new' }],
  ['clear', { moment: 'start', cause: 'new' }],
  ['resume', { moment: 'start', cause: 'resume' }],
  ['fork', { moment: 'start', cause: 'fork' }],
  ['compact', { moment: 'afterCompaction', logged: true }],
]);

export const hooks: HostHooks = { decode, encode };

function momentOf(payload: JsonObject): Moment | undefined {
  if (payload.hook_event_name === 'PreToolUse')
    return {
      moment: 'beforeTool',
      tool: toolRequest(payload, asString(payload.cwd) ?? ''),
      callId: asString(payload.tool_use_id),
    };
  // A subagent gets no SessionStart, so no brief can reach it. Its work is read with its parent's.
  if (payload.agent_id) return undefined;
  if (payload.hook_event_name === 'Stop')
    return { moment: 'turnEnd', ending: 'finished', lastMessage: asString(payload.last_assistant_message) };
  if (payload.hook_event_name === 'Interrupt') return { moment: 'turnEnd', ending: 'interrupted' };
  if (payload.hook_event_name === 'SessionEnd') {
    const path = asString(payload.transcript_path);
    return { moment: 'sessionEnd', withinMs: 2800, files: path ? sources(path).map((source) => source.path) : [] };
  }
  if (payload.hook_event_name === 'PreCompact') return { moment: 'beforeCompaction' };
  return payload.hook_event_name === 'SessionStart' ? SESSION_STARTS.get(payload.source) : undefined;
}

function decode(payload: JsonObject): HookCall | undefined {
  const moment = momentOf(payload);
  const sessionId = asString(payload.session_id);
  const folder = asString(payload.cwd);
  if (!moment || !sessionId || !folder) return undefined;
  // A subagent's hooks name its own rollout, and not the session's.
  if (payload.agent_id) return { ...moment, sessionId, folder, agentId: asString(payload.agent_id) };
  return { ...moment, sessionId, folder, transcriptPath: asString(payload.transcript_path) || undefined };
}

/** One key that Codex does not expect for the event makes it discard the whole reply. */
function encode(call: HookCall, { context, notice, refusal }: HookAnswer, payload: JsonObject): string {
  if (refusal) return denial(refusal, notice);
  if (call.moment === 'sessionEnd' || !(context || notice)) return '';
  return JSON.stringify({
    hookSpecificOutput: context ? { hookEventName: payload.hook_event_name, additionalContext: context } : undefined,
    systemMessage: notice,
  });
}
