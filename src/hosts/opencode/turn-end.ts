import { asObject, asString, type JsonObject } from '../../text/json.ts';
import type { Moment } from '../contract/hooks.ts';
import { infoOf, isAssistant } from './plugin/messages.ts';

/** The client's event says only that the session is idle. How the turn ended shows in its last messages. */
export function turnEndOf(messages: JsonObject[]): Moment {
  const turn = messages.slice(
    messages.findLastIndex((message) => (infoOf(message).role ?? message.type) === 'user') + 1,
  );
  const { error: given } = infoOf(turn.findLast(isAssistant) ?? {});
  const error = asObject(given);
  // Version 2 closes a turn with a message of its own.
  const outcome = turn.findLast(({ type }) => type === 'idle')?.outcome;
  if (outcome === 'interrupted' || error.name === 'MessageAbortedError')
    return { moment: 'turnEnd', ending: 'interrupted' };
  if (outcome !== 'failed' && !given) return { moment: 'turnEnd', ending: 'finished' };
  return { moment: 'turnEnd', ending: 'failed', error: asString(asObject(error.data).message ?? error.message) };
}
