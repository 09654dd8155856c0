import type { EventBody } from '../../record/events.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { endTurn } from '../shared/reader.ts';
import type { Memory } from './memory.ts';
import { resumeTurn } from './stops.ts';
import { summaryIn } from './summary.ts';

const MOST_MARKS = 40;

function marksOf(parts: JsonObject[]): string[] {
  return parts.flatMap(({ text, thought, functionCall }) => {
    const mark = thought ? undefined : (asString(asObject(functionCall).id) ?? asString(text));
    return mark ? checksumOf(mark) : [];
  });
}

/** Follows what a compaction may keep word for word: the agent's last message, and what came after it. */
export function noteMessage(memory: Memory, isAgents: boolean, parts: JsonObject[]): void {
  if (isAgents) memory.lastRound = { at: memory.at, marks: [] };
  if ((memory.lastRound?.marks.push(...marksOf(parts)) ?? 0) > MOST_MARKS) memory.lastRound = undefined;
}

/** The new history opens with the summary. The rest embeds files, and repeats the messages that were kept. */
export function readCompaction(memory: Memory, payload: JsonObject): EventBody[] {
  const info = asObject(payload.info);
  const isManual = info.triggerReason === 'manual';
  // The user can compact only between turns. The client does so by itself only on the way to a request.
  const turn = isManual ? endTurn(memory, true) : resumeTurn(memory);
  // `/compress-fast` only drops old tool output. No summary is written, and no hook runs.
  if (isManual && !('summaryPrefixLength' in info)) return turn;
  const [opening, ...rest] = asObjects(payload.compressedHistory).map(({ parts }) => asObjects(parts));
  const compaction: EventBody = { kind: 'compaction', summary: summaryIn(asText(opening?.[0]?.text)) };
  const round = memory.lastRound;
  memory.lastRound = undefined;
  const kept = marksOf(rest.flat());
  return round?.marks.length && round.marks.every((mark) => kept.includes(mark))
    ? [...turn, compaction, { kind: 'keptTail', since: round.at }]
    : [...turn, compaction];
}
