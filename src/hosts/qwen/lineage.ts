// A rewind is a record that hangs from where the first undone prompt hung.

import type { EventBody } from '../../record/events.ts';
import { asString, type JsonObject } from '../../text/json.ts';
import { remember } from '../shared/reader.ts';
import type { Memory } from './memory.ts';

const TURNS = 100;
const ANCHORS = 4;

function shortId(uuid: unknown): string {
  const id = asString(uuid) ?? 'root';
  return id.length > 12 ? id.slice(0, 6) + id.slice(-6) : id;
}

/** Call it after the record has been read. A prompt's hooks may log records that are undone with it. */
export function follow(memory: Memory, record: JsonObject): void {
  if (record.type !== 'system' || record.subtype === 'rewind') memory.anchors = [];
  else if (record.parentUuid === null) memory.anchors = [shortId(null)];
  remember(memory.anchors, shortId(record.uuid), ANCHORS, 1);
}

export function openTurn(memory: Memory, record: JsonObject): EventBody {
  remember(memory.turns, [...new Set([...memory.anchors, shortId(record.parentUuid)])], TURNS);
  return { kind: 'turn' };
}

/** For a turn that a slash command opened, and the client counts from its expansion. */
export function extendTurn(memory: Memory, record: JsonObject): void {
  const anchors = memory.turns.at(-1);
  if (anchors) remember(anchors, shortId(record.parentUuid), 2 * ANCHORS, ANCHORS);
}

/** For a prompt that takes the place of the last one. A rewind to it may hang from where either did. */
export function replaceTurn(memory: Memory, record: JsonObject): EventBody[] {
  extendTurn(memory, record);
  return [{ kind: 'rewind', turns: 1 }, { kind: 'turn' }];
}

export function readRewind(memory: Memory, record: JsonObject): EventBody[] {
  const first = memory.turns.findLastIndex((anchors) => anchors.includes(shortId(record.parentUuid)));
  if (first < 0) return [];
  Object.assign(memory, { phase: 'idle', lastRound: undefined, unheard: undefined });
  return [{ kind: 'rewind', turns: memory.turns.splice(first).length }];
}
