// The parts of each host's transcript reader. This file loads the validator, so no hooks.ts or tools.ts imports it.

import * as v from 'valibot';
import type { EventBody, SessionEvent } from '../../record/events.ts';
import { likeliestSplit } from '../../shell/read-mcp.ts';
import type { JsonObject } from '../../text/json.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import type { TranscriptReader } from '../contract/transcripts.ts';
import { withOwnWords } from './envelopes.ts';

/**
 * A reader that goes on from the `stored` memory, which `read` changes in place. Undefined if `stored` does not fit the
 * schema. It takes what apps and plugins added out of the user's messages.
 */
export function readerFrom<Memory>(
  schema: v.GenericSchema<unknown, Memory>,
  stored: unknown,
  fresh: () => unknown,
  read: (memory: Memory, record: JsonObject) => SessionEvent[],
  toStore = (memory: Memory): Memory => memory,
): TranscriptReader | undefined {
  const parsed = v.safeParse(schema, stored === undefined ? fresh() : stored);
  if (!parsed.success) return undefined;
  const memory = parsed.output;
  return {
    read: (record) => read(memory, record).flatMap(withOwnWords),
    memory: () => structuredClone(toStore(memory)),
  };
}

/** Adds the time to each event in place, because copying the events slows a long read. */
export function stamped(events: EventBody[], at: number): SessionEvent[] {
  return events.map((event) => Object.assign(event, { at }));
}

// A reader's memory is stored between two runs, so every list in the memory has a limit.

/** How many calls may wait for their results at once. */
export const OPEN_CALLS = 64;
/** How many background commands and subagents may run at once. */
export const JOBS = 40;

/** Adds to a list that has a limit, dropping the oldest item after the first `pinned`. */
export function remember<Item>(list: Item[], item: Item, limit: number, pinned = 0): void {
  if (list.push(item) > limit) list.splice(pinned, 1);
}

/** Removes the first item that fits, and returns it. */
export function takeFrom<Item>(list: Item[], fits: (item: Item) => boolean): Item | undefined {
  const index = list.findIndex(fits);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}

/** The part of a reader's memory that tracks the current turn, for Claude Code, Copilot CLI and Gemini CLI. */
interface TurnState {
  phase: 'idle' | 'working' | 'spoke';
  planMode: boolean;
}

/** The end of a turn may be logged in up to three ways, and counts once. */
export function endTurn(memory: TurnState, interrupted: boolean): EventBody[] {
  if (memory.phase === 'idle') return [];
  memory.phase = 'idle';
  return [{ kind: 'turnEnd', interrupted }];
}

/** For a record that ends the turn only if the agent's last act was a reply. Not every release logs a turn's end. */
export function endUnmarkedTurn(memory: TurnState): EventBody[] {
  return memory.phase === 'spoke' ? endTurn(memory, false) : [];
}

export function setPlanMode(memory: Pick<TurnState, 'planMode'>, on: boolean): EventBody[] {
  if (memory.planMode === on) return [];
  memory.planMode = on;
  return [{ kind: 'planMode', on }];
}

/** The event that starts a call of the shell or of an MCP tool. Other tools have none. */
export function callEvents(callId: string, request: ToolRequest): EventBody[] {
  if (request.kind === 'mcp') return [{ kind: 'mcp', callId, ...likeliestSplit(request), input: request.input }];
  if (request.kind !== 'shell') return [];
  const { line, folder, dialect } = request;
  return [{ kind: 'command', callId, line, folder, dialect }];
}
