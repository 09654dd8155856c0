// The format is that of chatRecordingService in the client's source: one document until about 0.39, lines since.

import type { EventBody, SessionEvent } from '../../record/events.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asObject, asObjects, asString, asText, asTime, type JsonObject } from '../../text/json.ts';
import type { TranscriptReader } from '../contract/transcripts.ts';
import { endTurn, readerFrom, remember, stamped } from '../shared/reader.ts';
import { endCall, startCall } from './calls.ts';
import { projectFolderOf } from './folders.ts';
import {
  candidateOf,
  endCopies,
  isAcknowledgement,
  readAcknowledgement,
  readRemoval,
  readReplacement,
  readRewind,
  settleRewind,
} from './history.ts';
import { readSteering } from './jobs.ts';
import { emptyMemory, MEMORY, type Memory } from './memory.ts';
import { messagesIn, promptIn, steeringIn } from './messages.ts';
import { userCommandEvents } from './shell.ts';

const TURNS = 200;
const RECENT = 64;
const FINAL_STATUSES = new Set<unknown>(['success', 'error', 'cancelled']);

export function reader(stored: unknown, path: string): TranscriptReader | undefined {
  return readerFrom(MEMORY, stored, () => emptyMemory(projectFolderOf(path)), readRecord);
}

/** A message that is written again keeps its first time, so the clock only moves forward. */
function dated(memory: Memory, time: unknown, events: EventBody[]): SessionEvent[] {
  memory.at = Math.max(memory.at, asTime(time) ?? 0);
  return stamped(events, memory.at);
}

function readRecord(memory: Memory, record: JsonObject): SessionEvent[] {
  const place: EventBody[] = memory.placed ? [] : [{ kind: 'place', folder: memory.folder }];
  memory.placed = true;
  const before = dated(memory, record.startTime, [...place, ...settleRewind(memory, record)]);
  const events = readHistory(memory, record);
  if (!record.$set) memory.justCancelled = isCancellation(record);
  return [...before, ...events];
}

function isCancellation({ type, content }: JsonObject): boolean {
  return type === 'info' && content === 'Request cancelled.';
}

function readHistory(memory: Memory, record: JsonObject): SessionEvent[] {
  const list = messagesIn(record);
  if (list && memory.turns.length === 0) return list.flatMap((message) => readMessage(memory, message));
  if (list) return dated(memory, asObject(record.$set).lastUpdated, readReplacement(memory, list));
  if (record.$rewindTo) return dated(memory, undefined, readRewind(memory, record.$rewindTo));
  if (asObject(record.$set).sessionId) memory.restarted = true;
  if (!record.$patch) return readMessage(memory, record);
  memory.restarted = false;
  const { removeIds } = asObject(record.$patch);
  return dated(memory, undefined, readRemoval(memory, Array.isArray(removeIds) ? removeIds : []));
}

function readMessage(memory: Memory, message: JsonObject): SessionEvent[] {
  const id = asString(message.id);
  if (!id) return [];
  const isNew = !memory.messages.includes(id);
  if (isNew) remember(memory.messages, id, RECENT);
  memory.at = Math.max(memory.at, asTime(message.timestamp) ?? 0);
  const words = dated(memory, undefined, isNew ? readWords(memory, id, message) : []);
  return [...words, ...asObjects(message.toolCalls).flatMap((call) => readCall(memory, call))];
}

function readWords(memory: Memory, id: string, message: JsonObject): EventBody[] {
  if (message.type === 'user') return readUser(memory, id, message);
  const events = isAcknowledgement(message) ? readAcknowledgement(memory) : readAgent(memory, message);
  memory.candidate = undefined;
  return events;
}

function readUser(memory: Memory, id: string, message: JsonObject): EventBody[] {
  const text = promptIn(message);
  if (memory.copies) {
    if (text) remember(memory.copies, id, TURNS);
    return [];
  }
  const { restarted } = memory;
  const openedTurn = text !== '' && !(restarted && text.includes('<state_snapshot>'));
  memory.restarted = false;
  memory.candidate = text ? candidateOf(asText(message.content), restarted, openedTurn) : undefined;
  if (!openedTurn)
    return [
      ...readUserCommand(memory, id, message),
      ...steeringIn(message).flatMap((hint) => readSteering(memory, hint)),
    ];
  remember(memory.turns, { id, at: memory.at, dropped: 0 }, TURNS);
  memory.unanswered += 1;
  memory.phase = 'working';
  return [{ kind: 'turn' }, { kind: 'user', form: 'prompt', text }];
}

/** When the client shortens old tool output it writes the history again unannounced, so a repeat may be only a copy. */
function readUserCommand(memory: Memory, id: string, { content }: JsonObject): EventBody[] {
  const events = userCommandEvents(id, asText(content), memory.folder);
  if (events.length === 0) return [];
  const checksum = checksumOf(asText(content));
  if (memory.unanswered > 0 && memory.userCommands.includes(checksum)) return [];
  remember(memory.userCommands, checksum, RECENT);
  return events;
}

function readAgent(memory: Memory, message: JsonObject): EventBody[] {
  const { type, content, toolCalls } = message;
  if (isCancellation(message)) return endTurn(memory, true);
  // What the model has just said is a string. A list of parts is a copy, or the client's own filler.
  if (type !== 'gemini' || typeof content !== 'string') return [];
  if (memory.copies) endCopies(memory);
  memory.unanswered = 0;
  const text = content.trim();
  if (!text) return [];
  if (asObjects(toolCalls).length > 0) return [...goOn(memory), { kind: 'reply', text }];
  const events: EventBody[] = [...goOn(memory), { kind: 'reply', text }, { kind: 'turnEnd', interrupted: false }];
  memory.phase = 'spoke';
  return events;
}

function goOn(memory: Memory): EventBody[] {
  const hadSpoken = memory.phase === 'spoke';
  memory.phase = 'working';
  return hadSpoken ? [{ kind: 'turnGoesOn' }] : [];
}

function readCall(memory: Memory, call: JsonObject): SessionEvent[] {
  const id = asString(call.id);
  if (!id || memory.endedCalls.includes(id)) return [];
  const isNew = !memory.startedCalls.includes(id);
  const start = dated(memory, undefined, isNew ? [...goOn(memory), ...startCall(memory, id, call)] : []);
  if (!FINAL_STATUSES.has(call.status)) {
    if (isNew) remember(memory.startedCalls, id, RECENT);
    return start;
  }
  memory.startedCalls = memory.startedCalls.filter((other) => other !== id);
  remember(memory.endedCalls, id, RECENT);
  return [...start, ...dated(memory, call.timestamp, endCall(memory, id, call))];
}
