// The little that the plugin itself needs to know of a message, in either generation.
import { asNumber, asObject, type JsonObject } from '../../../text/json.ts';

export function infoOf(message: JsonObject): JsonObject {
  return asObject(message.info ?? message);
}

export function timeOf(message: JsonObject): number {
  return asNumber(asObject(infoOf(message).time).created) ?? 0;
}

export function isAssistant(message: JsonObject): boolean {
  return (infoOf(message).role ?? message.type) === 'assistant';
}

/** Without the step that is under way. One that a later step has followed was cut off, and will not change again. */
export function settled(messages: JsonObject[]): JsonObject[] {
  const last = messages.findLast(isAssistant);
  const isUnderWay = last && asObject(infoOf(last).time).completed === undefined;
  return messages
    .slice(0, isUnderWay ? messages.indexOf(last) : undefined)
    .filter(({ type, status }) => type !== 'compaction' || status === 'completed');
}
