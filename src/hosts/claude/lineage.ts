// A rewind writes no marker: the next prompt just hangs from where an earlier prompt hung. Nothing else counts as
// one, because parallel calls, compactions and forks all leave the chain of parents without undoing anything.
import type { EventBody } from '../../record/events.ts';
import { asString, type JsonObject } from '../../text/json.ts';
import { remember } from '../shared/reader.ts';
import type { Memory } from './memory.ts';

const TURNS = 60;
const TAIL = 4;
const RECENT = 24;
const ROOT = 'root';

function shortId(uuid: unknown): string {
  const id = asString(uuid) ?? ROOT;
  return id.length > 12 ? id.slice(0, 6) + id.slice(-6) : id;
}

/** True for a record that the file already held. After such a record, every record dated in the past belongs to the same replay. */
export function isRepeat(memory: Memory, record: JsonObject): boolean {
  const id = shortId(record.uuid);
  memory.replaying =
    memory.recent.includes(id) || memory.landmarks.includes(id) || (memory.replaying && memory.at < memory.newest);
  if (memory.replaying) return true;
  memory.newest = Math.max(memory.newest, memory.at);
  remember(memory.recent, id, RECENT);
  if (memory.landmarks.length === 0) memory.landmarks.push(id);
  return false;
}

/** Notes a record's place in the chain of parents. Call it after the record has been read. */
export function follow(memory: Memory, record: JsonObject): void {
  const id = shortId(record.uuid);
  if (record.type === 'assistant') {
    memory.tail = [id];
    memory.offshoot = undefined;
  } else if (record.subtype === 'compact_boundary') {
    remember(memory.landmarks, id, TURNS, 1);
    memory.turns = memory.turns.map((anchors) => anchors.filter((anchor) => anchor !== ROOT));
    memory.tail = [];
    memory.offshoot = undefined;
  } else if (record.type !== 'user' || record.toolUseResult === undefined) {
    // Hook output and local commands can stand between the point rewound to and the next prompt.
    const turn = record.parentUuid ? turnReplacedBy(memory, record) : -1;
    if (turn >= 0 && memory.landmarks.at(-1) !== id) memory.offshoot = { tip: id, turn };
    if (memory.tail.length > 0) remember(memory.tail, id, TAIL, 1);
  }
}

export function openTurn(memory: Memory, record: JsonObject): EventBody[] {
  const replaced = turnReplacedBy(memory, record);
  const undone = replaced < 0 ? [] : memory.turns.splice(replaced);
  const parent = record.parentUuid === undefined ? [] : [shortId(record.parentUuid)];
  const anchors = [...(undone[0] ?? memory.tail).slice(0, TAIL), ...parent];
  remember(memory.turns, [...new Set(anchors)], TURNS);
  remember(memory.landmarks, shortId(record.uuid), TURNS, 1);
  memory.tail = [];
  memory.offshoot = undefined;
  return undone.length > 0 ? [{ kind: 'rewind', turns: undone.length }, { kind: 'turn' }] : [{ kind: 'turn' }];
}

function turnReplacedBy(memory: Memory, record: JsonObject): number {
  const parent = shortId(record.parentUuid);
  if (parent === memory.offshoot?.tip) return memory.offshoot.turn;
  if (memory.tail.includes(parent)) return -1;
  return memory.turns.findLastIndex((anchors) => anchors.includes(parent));
}
