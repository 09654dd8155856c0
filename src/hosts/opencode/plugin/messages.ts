// The little that the plugin itself needs to know of a message, in either generation.
import { asNumber, asObject, type JsonObject } from '../../../text/json.ts';

export function infoOf(message: JsonObject): JsonObject {
  return asObject(message.info ?? message);
}

export function createdAt(message: JsonObject): number {
  return asNumber(asObject(infoOf(message).time).created) ?? 0;
}

export function isAssistant(message: JsonObject): boolean {
  return (infoOf(message).role ?? message.type) === 'assistant';
}

export function isUnderWay(message: JsonObject | undefined): boolean {
  return message !== undefined && isAssistant(message) && asObject(infoOf(message).time).completed === undefined;
}

/** The messages without the step that is under way. An unfinished step before a later one was cut off, and will not change again. */
export function settled(messages: JsonObject[]): JsonObject[] {
  const last = messages.findLast(isAssistant);
  return messages
    .slice(0, last && isUnderWay(last) ? messages.indexOf(last) : undefined)
    .filter(({ type, status }) => type !== 'compaction' || status === 'completed');
}
