// An automatic compaction keeps the agent's last reply and all that follows it. The hook must know that before the
// transcript says so. A manual one may summarise just those messages, and the hook cannot tell, so it never counts.

import type { EventBody } from '../../record/events.ts';
import { asNumber, asObject, asText, type JsonObject } from '../../text/json.ts';
import { isAtLeast } from '../../text/versions.ts';
import type { Memory } from './memory.ts';

/** The earliest release seen to do so every time. */
const KEEPS_LAST_ROUND_SINCE = '2.1.358';

/** A reply is one record for each of its blocks. */
export function noteRound(memory: Memory, record: JsonObject): void {
  const id = asText(asObject(record.message).id);
  if (id === memory.lastRound?.id) return;
  memory.lastRound = isAtLeast(asText(record.version), KEEPS_LAST_ROUND_SINCE) ? { id, at: memory.at } : undefined;
}

export function noteBoundary(memory: Memory, { trigger, preservedSegment }: JsonObject): void {
  if (trigger !== 'auto' || !preservedSegment) memory.lastRound = undefined;
}

/** Follows the compaction's own event. */
export function keptTail(memory: Memory): EventBody[] {
  const since = memory.lastRound?.at;
  memory.lastRound = undefined;
  return since === undefined ? [] : [{ kind: 'keptTail', since }];
}

export function willKeepSince(memory: unknown): number | undefined {
  return asNumber(asObject(asObject(memory).lastRound).at);
}
