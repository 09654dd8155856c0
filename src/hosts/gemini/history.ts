// The transcript mirrors the live context, so it holds copies and removals besides what happened. Nothing that a
// compression removes is undone; only a `$rewindTo` of the user's undoes.

import type { EventBody } from '../../record/events.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asText, type JsonObject } from '../../text/json.ts';
import type { Memory } from './memory.ts';
import { ACKNOWLEDGEMENT, messagesIn, promptIn } from './messages.ts';

/** The reader's memory is stored, and a first prompt after a resume looks like a summary until the next message. */
const LONGEST_CANDIDATE = 100_000;

export function candidateOf(text: string, restarted: boolean, openedTurn: boolean): Memory['candidate'] {
  const isHeld = restarted && text.length <= LONGEST_CANDIDATE;
  return { checksum: checksumOf(text), text: isHeld ? text : undefined, restarted, openedTurn };
}

export function isAcknowledgement(message: JsonObject): boolean {
  return message.type === 'gemini' && asText(message.content) === ACKNOWLEDGEMENT;
}

/** A summary is a user message like any other, and may show itself only by the acknowledgement that follows. */
export function readAcknowledgement(memory: Memory): EventBody[] {
  const { candidate } = memory;
  if (!candidate) return [];
  const undone = candidate.openedTurn ? undo(memory, 1) : [];
  const isCopy = !candidate.restarted && candidate.checksum === memory.summary;
  Object.assign(memory, { summary: candidate.checksum, copies: [], copiesAreTail: !isCopy });
  return isCopy ? undone : [...undone, { kind: 'compaction', summary: candidate.text ?? '' }];
}

export function readRewind(memory: Memory, target: unknown): EventBody[] {
  const index = memory.turns.findIndex(({ id }) => id === target);
  if (index < 0) return [];
  const turns = memory.turns.length - index;
  // The client writes the same record when it forgets a turn whose request to the model was cancelled or failed.
  memory.takenBack = turns === 1 && (memory.justCancelled || (memory.phase === 'working' && memory.unanswered > 0));
  memory.phase = 'idle';
  return memory.takenBack ? [] : undo(memory, turns);
}

/** After the user's rewind the client writes the history anew. After its own it only notes the time. */
export function settleRewind(memory: Memory, record: JsonObject): EventBody[] {
  if (!memory.takenBack) return [];
  memory.takenBack = false;
  if (record.$patch || messagesIn(record)) return undo(memory, 1);
  dropLastTurn(memory);
  return [];
}

function dropLastTurn(memory: Memory): void {
  const [last, before] = [memory.turns.pop(), memory.turns.at(-1)];
  if (last && before) before.dropped += last.dropped + 1;
  memory.unanswered = Math.max(0, memory.unanswered - 1);
}

/** Ends a run of copies. When the client only shortens tool output, nothing announces them beforehand. */
export function readRemoval(memory: Memory, removed: unknown[]): EventBody[] {
  if (memory.copies) {
    const kept = memory.copiesAreTail ? keptTail(memory, memory.copies.length) : [];
    endCopies(memory);
    return kept;
  }
  const ids = memory.turns.map(({ id }) => id);
  const kept = ids.findLastIndex((id) => removed.includes(id)) + 1;
  const copies = ids.slice(kept);
  if (kept > 0 && copies.length === 0) dropLastTurn(memory);
  if (kept === 0 || copies.length === 0 || copies.length > Math.min(memory.unanswered, kept)) return [];
  // Dropping one unanswered prompt leaves the turn before it in place, which copying never does.
  if (!ids.slice(kept - copies.length, kept).every((id) => removed.includes(id))) return [];
  const events = undo(memory, copies.length);
  renameTurns(memory, copies);
  return events;
}

export function endCopies(memory: Memory): void {
  renameTurns(memory, memory.copies ?? []);
  memory.copies = undefined;
}

/** A list that replaces the live context. Its messages were all logged before, except a new summary. */
export function readReplacement(memory: Memory, messages: JsonObject[]): EventBody[] {
  const index = messages.slice(0, 4).findIndex(isAcknowledgement);
  const prompts = messages.slice(index + 1).filter((message) => message.type === 'user' && promptIn(message));
  if (memory.copies) endCopies(memory);
  renameTurns(
    memory,
    prompts.map(({ id }) => String(id)),
  );
  const summary = asText(messages[index - 1]?.content);
  if (index < 1 || checksumOf(summary) === memory.summary) return [];
  memory.summary = checksumOf(summary);
  return [{ kind: 'compaction', summary }, ...keptTail(memory, prompts.length)];
}

/** A compression keeps whole turns. One that the client had forgotten is not among them, so only later ones count. */
function keptTail({ turns }: Memory, count: number): EventBody[] {
  const first = turns[Math.max(turns.length - count, turns.findLastIndex(({ dropped }) => dropped > 0) + 1)];
  return first ? [{ kind: 'keptTail', since: first.at }] : [];
}

/** Copies are always of the newest turns, and a later rewind names the copy. */
function renameTurns({ turns }: Memory, ids: string[]): void {
  const count = Math.min(ids.length, turns.length);
  for (const [index, turn] of turns.slice(turns.length - count).entries()) turn.id = ids.at(index - count) ?? turn.id;
}

function undo(memory: Memory, turns: number): EventBody[] {
  const dropped = memory.turns.splice(-turns).reduce((sum, turn) => sum + turn.dropped, 0);
  memory.unanswered = Math.max(0, memory.unanswered - turns);
  return [{ kind: 'rewind', turns: turns + dropped }];
}
