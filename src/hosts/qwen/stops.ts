// The client logs no end of a turn that the user stopped. It shows only in other records.

import type { EventBody } from '../../record/events.ts';
import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { endTurn } from '../shared/reader.ts';
import type { Memory } from './memory.ts';

const BY_USER = /\[Operation Cancelled\] Reason: User (did not allow|intentionally cancelled)/;

export function stopTurn(memory: Memory): EventBody[] {
  const events = endTurn(memory, true);
  if (events.length > 0) memory.stopped = true;
  return events;
}

/** An app that refuses a call, unlike the terminal, lets the agent go on. */
export function resumeTurn(memory: Memory): EventBody[] {
  if (!memory.stopped) return [];
  memory.stopped = undefined;
  return [{ kind: 'turnGoesOn' }];
}

/** Call it after each result. Esc stops the turn, and so does refusing every call of one message. */
export function stopAfterCall(memory: Memory, answer: JsonObject, outcome: JsonObject): EventBody[] {
  const { batch } = memory;
  if (!batch) return [];
  const how = outcome.status === 'cancelled' && BY_USER.exec(asText(asObject(answer.response).error))?.[1];
  batch.open--;
  batch.wasCancelled ||= how === 'intentionally cancelled';
  batch.allRefused &&= how === 'did not allow';
  return batch.open === 0 && (batch.wasCancelled || batch.allRefused) ? stopTurn(memory) : [];
}
