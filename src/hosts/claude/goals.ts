// `/goal` sets a Stop hook that sends the agent back to work until a condition holds.

import type { EventBody, UserWordForm } from '../../record/events.ts';
import { asString, type JsonObject } from '../../text/json.ts';
import { tagged } from './markup.ts';
import type { Memory } from './memory.ts';

const CLEARS = /^(?:clear|stop|off|reset|none|cancel)$/i;

/** The condition that a local command sets, if it sets one. */
export function goalIn(command: string): string | undefined {
  const condition = tagged(command, 'command-name') === '/goal' && tagged(command, 'command-args')?.trim();
  return condition && !CLEARS.test(condition) ? condition : undefined;
}

export function startGoal(memory: Memory, text: string, form: UserWordForm): EventBody[] {
  memory.inGoal = true;
  return [{ kind: 'user', form, text, origin: { kind: 'goal' } }];
}

/** The hook's verdict. A `sentinel` is none: it comes with the command, and again after each compaction. */
export function readGoalStatus(memory: Memory, status: JsonObject): EventBody[] {
  const condition = asString(status.condition);
  if (status.met || status.failed) memory.inGoal = false;
  // After a turn about something else, an unmet goal is the request again.
  else if (condition && !status.sentinel && !memory.inGoal) return startGoal(memory, condition, 'prompt');
  return [];
}
