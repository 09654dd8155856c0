// The other end of ./extension/. The payload is ours, and ./extension/link.ts gives its shape.
import { asObject, asString, asText, type JsonObject } from '../../text/json.ts';
import type { HookAnswer, HookCall, HostHooks, Moment } from '../contract/hooks.ts';
import { EXIT_WAIT_MS, pidIn } from '../shared/hooks.ts';
import { toolRequest } from './tools.ts';

const MOMENTS = new Map<unknown, Moment>([
  ['start', { moment: 'start', cause: 'new' }],
  ['fork', { moment: 'start', cause: 'fork' }],
  ['resume', { moment: 'resume' }],
  ['compacting', { moment: 'beforeCompaction' }],
  ['compacted', { moment: 'afterCompaction', compactionWritten: true }],
  ['end', { moment: 'sessionEnd', withinMs: EXIT_WAIT_MS }],
]);

export const hooks: HostHooks = { decode, encode };

function turnEndOf({ stopReason, error, lastMessage }: JsonObject): Moment {
  if (stopReason === 'aborted') return { moment: 'turnEnd', ending: 'interrupted' };
  if (stopReason === 'error') return { moment: 'turnEnd', ending: 'failed', error: asString(error) };
  return { moment: 'turnEnd', ending: 'finished', lastMessage: asString(lastMessage) || undefined };
}

function momentOf(payload: JsonObject, folder: string): Moment | undefined {
  if (payload.event === 'finish') return turnEndOf(payload);
  if (payload.event !== 'guard') return MOMENTS.get(payload.event);
  const tool = toolRequest(asText(payload.tool), asObject(payload.input), folder);
  return { moment: 'beforeTool', tool, callId: asString(payload.callId) };
}

function decode(payload: JsonObject): HookCall | undefined {
  const [sessionId, folder, transcriptPath] = [payload.sessionId, payload.folder, payload.transcript].map(asString);
  if (!sessionId || !folder) return undefined;
  const moment = momentOf(payload, folder);
  const clientPid = pidIn(payload.pid);
  return moment && { ...moment, sessionId, folder, transcriptPath, clientPid, replayKey: asString(payload.about) };
}

function encode(_call: HookCall, { forAgent, notice, refusal }: HookAnswer): string {
  return JSON.stringify({ context: forAgent, notice, refusal });
}
