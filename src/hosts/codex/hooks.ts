// https://developers.openai.com/codex/hooks

import { asObject, asString, asText, type JsonObject } from '../../text/json.ts';
import type { HookAnswer, HookCall, HostHooks, Moment } from '../contract/hooks.ts';
import { commonMoment, reply, sessionIn } from '../shared/hooks.ts';
import { isQwenPayload } from '../shared/lookalikes.ts';
import { toolRequest } from './tools.ts';

/** Codex gives a SessionEnd hook three seconds. */
const SESSION_END_MS = 2800;

export const hooks: HostHooks = { decode, encode };

function momentOf(payload: JsonObject): Moment | undefined {
  if (payload.hook_event_name === 'PreToolUse')
    return {
      moment: 'beforeTool',
      tool: toolRequest(asText(payload.tool_name), asObject(payload.tool_input), asString(payload.cwd) ?? ''),
      callId: asString(payload.tool_use_id),
    };
  // A subagent gets no SessionStart, so no brief can reach it. Its work is read with its parent's.
  if (payload.agent_id) return undefined;
  if (payload.hook_event_name === 'Interrupt') return { moment: 'turnEnd', ending: 'interrupted' };
  if (payload.hook_event_name === 'SessionEnd') return { moment: 'sessionEnd', withinMs: SESSION_END_MS };
  return commonMoment(payload, { compactionWritten: true });
}

function decode(payload: JsonObject): HookCall | undefined {
  const moment = momentOf(payload);
  const session = sessionIn(payload);
  if (!moment || !session || isQwenPayload(payload)) return undefined;
  if (!payload.agent_id) return { ...moment, ...session };
  // A subagent's hooks name its own rollout, and not the session's.
  return { ...moment, ...session, transcriptPath: undefined, agentId: asString(payload.agent_id) };
}

/** One key that Codex does not expect for the event makes it discard the whole reply. */
function encode(call: HookCall, answer: HookAnswer, payload: JsonObject): string {
  return call.moment === 'sessionEnd' ? '' : reply(payload.hook_event_name, answer);
}
