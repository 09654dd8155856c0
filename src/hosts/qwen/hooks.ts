// https://qwenlm.github.io/qwen-code-docs/en/users/features/hooks/

import type { Environment } from '../../runtime/environment.ts';
import { asObject, asString, asText, type JsonObject } from '../../text/json.ts';
import type { HookAnswer, HookCall, HostHooks, Moment } from '../contract/hooks.ts';
import { commonMoment, EXIT_WAIT_MS, reply, sessionIn } from '../shared/hooks.ts';
import { slot, slotText } from './slot.ts';
import { summaryIn } from './summary.ts';
import { toolRequest } from './tools.ts';

export const hooks: HostHooks = { decode, encode, slot };

function momentOf(payload: JsonObject, folder: string): Moment | undefined {
  const { hook_event_name: event, source } = payload;
  if (event === 'PreToolUse') {
    const tool = toolRequest(asText(payload.tool_name), asObject(payload.tool_input), folder);
    // `tool_use_id` is not the id that the transcript has.
    return { moment: 'beforeTool', tool, callId: asString(payload.tool_call_id) };
  }
  // No SessionStart follows a subagent's compaction, so no brief can reach it.
  if (payload.agent_id) return undefined;
  if (event === 'PostCompact') return { moment: 'summarised', summary: summaryIn(asText(payload.compact_summary)) };
  if (event === 'SessionEnd') return { moment: 'sessionEnd', withinMs: EXIT_WAIT_MS };
  if (event === 'StopFailure')
    return { moment: 'turnEnd', ending: 'failed', error: asString(payload.error_details) ?? asString(payload.error) };
  // The client leaves the original session for the branch, and fires no SessionEnd for it.
  if (event === 'SessionStart' && source === 'branch') return { moment: 'start', cause: 'fork', afterClear: true };
  const moment = commonMoment(payload, { compactionWritten: false });
  return moment?.moment === 'afterCompaction' ? { ...moment, unawaited: true } : moment;
}

function decode(payload: JsonObject, env: Environment): HookCall | undefined {
  const session = sessionIn(payload);
  const moment = session && momentOf(payload, session.folder);
  if (!moment) return undefined;
  return {
    ...moment,
    ...session,
    agentId: asString(payload.agent_id) || undefined,
    startFolder: env.QWEN_PROJECT_DIR || undefined,
    planMode: payload.permission_mode === 'plan',
    eventId: asString(payload.timestamp),
  };
}

function encode(call: HookCall, answer: HookAnswer): string {
  // What PreCompact prints may reach the summariser.
  if (call.moment === 'beforeCompaction') return '';
  return reply('SessionStart', { ...answer, forAgent: slotText(call, answer) });
}
