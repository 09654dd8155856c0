import type { EventBody } from '../../record/events.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asObject, asString, type JsonObject } from '../../text/json.ts';
import { remember, setPlanMode } from '../shared/reader.ts';
import type { Memory } from './memory.ts';
import { personsWords } from './words.ts';

/** How far back a revert can reach. */
const TURNS = 2000;

/** From `task_started` or `turn_context`. The second comes again after a compaction within the turn. */
export function beginTurn(memory: Memory, payload: JsonObject): EventBody[] {
  const turnId = asString(payload.turn_id);
  if (turnId && turnId !== memory.turnId) Object.assign(memory, { turnId, prompted: false, worked: false });
  const mode = payload.collaboration_mode_kind ?? asObject(payload.collaboration_mode).mode;
  return mode ? setPlanMode(memory, mode === 'plan') : [];
}

/** Codex also logs `/compact`, `!command` and a request that met an API error as turns. Their ends do not count, since they answer no prompt. */
export function readTurnEnd(memory: Memory, event: JsonObject): EventBody[] {
  const interrupted = event.type === 'turn_aborted';
  const counts = interrupted ? memory.prompted || memory.worked : memory.worked && !event.error;
  Object.assign(memory, { turnId: undefined, prompted: false, worked: false });
  memory.calls = memory.calls.filter((call) => call.tool === 'script' && call.cellId);
  return counts ? [{ kind: 'turnEnd', interrupted }] : [];
}

/** Codex counts every user message as a turn to go back to, also one that was typed while it worked. */
export function readPrompt(memory: Memory, message: string, ordinal: number): EventBody[] {
  const text = personsWords(message);
  const form = memory.prompted ? 'queued' : 'prompt';
  memory.prompted = memory.turnId !== undefined;
  // A new prompt closes foreground commands in the record. If one exits later, its item reports it as a new command.
  memory.commands = memory.commands.filter(({ jobId }) => jobId);
  remember(memory.turns, ordinal, TURNS);
  return text ? [{ kind: 'turn' }, { kind: 'user', form, text }] : [{ kind: 'turn' }];
}

export function readReply(memory: Memory, text: string): EventBody[] {
  memory.worked = true;
  return text.trim() ? [{ kind: 'reply', text: text.trim() }] : [];
}

/** The event comes again whenever the goal's status or usage changes. A goal set during a tool call is the agent's, not the user's. */
export function readGoal(memory: Memory, goal: JsonObject): EventBody[] {
  const objective = asString(goal.objective);
  if (!objective || checksumOf(objective) === memory.goalChecksum) return [];
  memory.goalChecksum = checksumOf(objective);
  if (memory.calls.length > 0) return [];
  return [{ kind: 'user', form: memory.prompted ? 'queued' : 'prompt', text: `/goal ${objective}` }];
}

export function rollBack(memory: Memory, turns: number): EventBody[] {
  if (turns <= 0) return [];
  memory.turns.splice(-turns);
  return [{ kind: 'rewind', turns }];
}

/** A new file takes up the history just before this ordinal. */
export function revertTo(memory: Memory, end: number): EventBody[] {
  return rollBack(memory, memory.turns.filter((ordinal) => ordinal >= end).length);
}
