// The little that the plugin itself needs to know of a message, in either generation.
import { asNumber, asObject, asObjects, asString, type JsonObject } from '../../../text/json.ts';

export function infoOf(message: JsonObject): JsonObject {
  return asObject(message.info ?? message);
}

export function createdAt(message: JsonObject): number {
  return asNumber(asObject(infoOf(message).time).created) ?? 0;
}

export function isAssistant(message: JsonObject): boolean {
  return (infoOf(message).role ?? message.type) === 'assistant';
}

/** In version 1, a summary, a `!` command and Kilo's word on a new goal are the assistant's messages too. */
export function isAgentsStep(message: JsonObject): boolean {
  return infoOf(message).summary !== true && asObjects(message.parts).some(({ type }) => type === 'step-start');
}

/** Kilo's offer of a review, with which its agent ends a turn. */
export function isSuggestion({ tool }: JsonObject): boolean {
  return tool === 'suggest';
}

function isUnfinished({ type, state, time }: JsonObject): boolean {
  if (type === 'text') return asObject(time).end === undefined;
  return asObject(state).status === 'running' || asObject(state).status === 'pending';
}

export function isUnderWay(message: JsonObject | undefined): boolean {
  if (!message || !isAssistant(message) || asObject(infoOf(message).time).completed !== undefined) return false;
  // A suggestion keeps its step open until the user's next prompt.
  const unfinished = asObjects(message.parts).filter(isUnfinished);
  return unfinished.length === 0 || !unfinished.every(isSuggestion);
}

/** The sessions of the subagents that these messages started, in version 1. */
export function subagentsIn(messages: JsonObject[]): Set<string> {
  const calls = messages.flatMap(({ parts }) => asObjects(parts)).filter(({ tool }) => tool === 'task');
  return new Set(calls.flatMap(({ state }) => asString(asObject(asObject(state).metadata).sessionId) ?? []));
}

/** The messages without the step that is under way. An unfinished step before a later one was cut off, and will not change again. */
export function settled(messages: JsonObject[]): JsonObject[] {
  const last = messages.findLast(isAssistant);
  return messages
    .slice(0, last && isUnderWay(last) ? messages.indexOf(last) : undefined)
    .filter(({ type, status }) => type !== 'compaction' || status === 'completed');
}
