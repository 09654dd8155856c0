// What a version 1 message says of its turn, for the hook at a turn's end and for the reader alike.
import { asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';

export const DISMISSAL = 'The user dismissed this question';
/** A refusal that gives a reason, or comes from a rule, lets the turn go on. */
const BARE_REFUSAL = /^(?:Error: )?The user rejected permission to use this specific tool call\.$/;

/** Esc stops a turn. So does refusing a call with no reason, or dismissing a question. */
export function isStoppedByUser({ info, parts }: JsonObject): boolean {
  if (asObject(asObject(info).error).name === 'MessageAbortedError') return true;
  const errors = asObjects(parts).map(({ state }) => asText(asObject(state).error));
  return errors.some((error) => BARE_REFUSAL.test(error) || error.endsWith(DISMISSAL));
}

/** A command typed after `!` is filed as the assistant's, in a message that no model took a step in. */
export function isUsersCommand({ info, parts }: JsonObject): boolean {
  const { role, finish, error } = asObject(info);
  return role === 'assistant' && !finish && !error && !asObjects(parts).some(({ type }) => type === 'step-start');
}

/** Whether the message is the user's `/compact`. */
export function asksToCompact({ parts }: JsonObject): boolean {
  return asObjects(parts).some(({ type, auto }) => type === 'compaction' && !auto);
}
