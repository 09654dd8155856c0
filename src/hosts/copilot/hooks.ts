// https://docs.github.com/en/copilot/reference/hooks-reference

import { tailOf } from '../../disk/head-and-tail.ts';
import type { Environment } from '../../runtime/environment.ts';
import { asNumber, asObject, asString, asText, type JsonObject } from '../../text/json.ts';
import type { HookAnswer, HookCall, HostHooks, Moment } from '../contract/hooks.ts';
import { EXIT_WAIT_MS } from '../shared/hooks.ts';
import { transcriptOf } from './folders.ts';
import { toolRequest } from './tools.ts';

export const hooks: HostHooks = { decode, encode, showsEnd };

const LAST_LINES_BYTES = 32 << 10;

function showsEnd(transcript: string): boolean {
  const isHook = ({ type }: JsonObject): boolean => asText(type).startsWith('hook.');
  return tailOf(transcript, LAST_LINES_BYTES).findLast((event) => !isHook(event))?.type === 'session.shutdown';
}

function decode(payload: JsonObject, env: Environment): HookCall | undefined {
  const sessionId = asString(payload.sessionId);
  const folder = asString(payload.cwd);
  if (sessionId && folder && 'toolName' in payload && !isAfterTool(payload)) {
    // A subagent's calls are in its parent's transcript.
    const owner = asString(payload.parentAgentId) || sessionId;
    return {
      moment: 'beforeTool',
      tool: toolRequest(asText(payload.toolName), payload.toolArgs, folder),
      sessionId: owner,
      transcriptPath: transcriptOf(env, owner),
      folder,
    };
  }
  // A subagent compacts by itself, under an id of its own, and gets no brief.
  if (!sessionId || !folder || payload.parentAgentId) return undefined;
  const transcriptPath = asString(payload.transcriptPath) || transcriptOf(env, sessionId);
  const moment = momentOf(payload, transcriptPath);
  // The client writes its events only after 100 ms without a new one (observed on 1.0.102).
  return moment && { ...moment, sessionId, transcriptPath, folder, calledAt: asNumber(payload.timestamp) };
}

/** The one way in which a hook can address the user: the client shows such a line in its timeline. */
export function timelineLine(message: string): JsonObject {
  return { type: 'progress', message };
}

function encode(call: HookCall, { forAgent, notice, refusal }: HookAnswer): string {
  if (refusal) return JSON.stringify({ permissionDecision: 'deny', permissionDecisionReason: refusal });
  // A guard that did not run must not pass for one that had no objection.
  if (notice && call.moment === 'beforeTool') return `${JSON.stringify(timelineLine(notice))}\n`;
  return forAgent ? JSON.stringify({ additionalContext: forAgent }) : '';
}

function isAfterTool(payload: JsonObject): boolean {
  return 'toolName' in payload && ('toolResult' in payload || 'error' in payload);
}

/** A payload does not name its event, so its fields must tell. */
function momentOf(payload: JsonObject, transcript: string): Moment | undefined {
  if ('trigger' in payload) return { moment: 'beforeCompaction', leavesMarker: true };
  if ('stopReason' in payload) return { moment: 'turnEnd', ending: 'finished' };
  // From sessionEnd. errorOccurred would not do: it calls even the error that ends a turn recoverable.
  if (payload.reason === 'error') return { moment: 'turnEnd', ending: 'failed' };
  if ('reason' in payload) return { moment: 'sessionEnd', withinMs: EXIT_WAIT_MS };
  if ('source' in payload)
    return payload.source === 'resume' ? { moment: 'resume' } : { moment: 'start', cause: 'new' };
  return isAfterTool(payload) || 'prompt' in payload ? briefIfDueIn(transcript) : undefined;
}

/**
 * The summary is written in the background, so the next hook may run before the summary replaces the history.
 * Giving the brief then is right: whatever is added after the compaction began survives the swap, and no
 * hook runs between the swap and the next request. Until the swap the summary is in no file, so that brief stands alone.
 */
function briefIfDueIn(transcript: string): Moment {
  const latest = tailOf(transcript).findLast(
    ({ type, agentId }) => !agentId && (type === 'session.compaction_start' || type === 'session.compaction_complete'),
  );
  return { moment: 'briefIfDue', failed: asObject(latest?.data).success === false };
}
