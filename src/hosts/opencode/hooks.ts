// The other end of ./plugin/. The payload is ours, and ./plugin/payload.ts gives its shape.
import { asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { HookAnswer, HookCall, HostHooks, Moment } from '../contract/hooks.ts';
import { EXIT_WAIT_MS, pidIn } from '../shared/hooks.ts';
import type { Translate } from './message.ts';
import { infoOf, isAssistant } from './plugin/messages.ts';
import { asksToCompact, isStoppedByUser, isUsersCommand } from './steps.ts';
import { toolRequest } from './tools.ts';

const MOMENTS = new Map<unknown, Moment>([
  ['start', { moment: 'start', cause: 'new' }],
  ['fork', { moment: 'start', cause: 'fork' }],
  ['compacting', { moment: 'beforeCompaction' }],
  ['compacted', { moment: 'afterCompaction', compactionWritten: true }],
  ['save', { moment: 'storeMessages' }],
  ['end', { moment: 'sessionEnd', withinMs: EXIT_WAIT_MS }],
]);

// A static import would load the validator and the shell parser before every guarded call.
export const hooks: HostHooks = { decode: (payload) => decode(payload, () => import('./translate.ts')), encode };

function momentOf(payload: JsonObject): Moment | undefined {
  if (payload.event === 'finish') return turnEndOf(asObjects(payload.messages));
  return payload.event === 'guard' ? beforeTool(payload) : MOMENTS.get(payload.event);
}

export function decode(payload: JsonObject, load: () => Promise<{ translate: Translate }>): HookCall | undefined {
  const moment = momentOf(payload);
  const [sessionId, agentId, folder] = [payload.sessionId, payload.agentId, payload.folder].map(asString);
  if (!moment || !sessionId || !folder) return undefined;
  return {
    ...moment,
    sessionId,
    agentId,
    folder,
    clientPid: pidIn(payload.pid),
    // The store keeps one answer to replay for each session, and a subagent's answer must not replace it.
    replayKey: agentId ? undefined : asString(payload.about),
    async newLogLines(path, settings) {
      const [{ logLines }, { translate }] = await Promise.all([import('./log-lines.ts'), load()]);
      const place = resolvePath('', folder);
      return logLines(translate(asObjects(payload.messages), place), place, path, settings);
    },
  };
}

function beforeTool({ call, folder }: JsonObject): Moment {
  const { tool, input, callId } = asObject(call);
  return {
    moment: 'beforeTool',
    tool: toolRequest(asText(tool), asObject(input), asString(folder) ?? ''),
    callId: asString(callId),
  };
}

/** A plugin that an earlier release installed reads this too, so its keys stay as they are. */
function encode(_call: HookCall, { forAgent, notice, refusal, messagesStored }: HookAnswer): string {
  return JSON.stringify({ context: forAgent, notice, refusal, logged: messagesStored });
}

/** The client's event says only that the session is idle. How the turn ended shows in its last messages. */
function turnEndOf(messages: JsonObject[]): Moment {
  const start = messages.findLastIndex((message) => (infoOf(message).role ?? message.type) === 'user');
  const turn = messages.slice(start + 1);
  const step = messages.findLast(isAssistant) ?? {};
  // Version 1 also goes idle after `/compact` and a `!` command, which are no turns of the agent's.
  if (asksToCompact(messages[start] ?? {}) || isUsersCommand(step)) return { moment: 'storeMessages' };
  const { error: given } = infoOf(turn.findLast(isAssistant) ?? {});
  const error = asObject(given);
  // Version 2 closes a turn with a message of its own.
  const outcome = turn.findLast(({ type }) => type === 'idle')?.outcome;
  if (outcome === 'interrupted' || isStoppedByUser(step)) return { moment: 'turnEnd', ending: 'interrupted' };
  // Kilo goes idle once more when a new prompt closes a suggestion.
  if (turn.length === 0) return { moment: 'storeMessages' };
  if (outcome !== 'failed' && !given) return { moment: 'turnEnd', ending: 'finished' };
  return { moment: 'turnEnd', ending: 'failed', error: asString(asObject(error.data).message ?? error.message) };
}
