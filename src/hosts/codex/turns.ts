import type { EventBody } from '../../record/events.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asObject, asString, asText, type JsonObject } from '../../text/json.ts';
import { remember, setPlanMode } from '../shared/reader.ts';
import { shownReply, unwrap, type Words } from './envelopes.ts';
import type { Memory } from './memory.ts';
import { wordsIn } from './words.ts';

/** How far back a revert can reach. */
const TURNS = 2000;
/** What the terminal UI sends when the user accepts a plan, and what the app puts before the plan itself. */
const ACCEPTANCE = 'Implement the plan.';
const PLAN_OPENING = 'PLEASE IMPLEMENT THIS PLAN:';
const PROPOSAL = /^<proposed_plan>\s*(.*?)\s*^<\/proposed_plan>/ms;
const PROPOSAL_LINES = 60;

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
  memory.idle ||= counts;
  memory.calls = memory.calls.filter((call) => call.tool === 'script' && call.cellId);
  return counts ? [{ kind: 'turnEnd', interrupted }] : [];
}

function userEvents(memory: Memory, said: Words[]): EventBody[] {
  const form = memory.prompted ? 'queued' : 'prompt';
  if (said.length > 0) memory.idle = false;
  return said.map((words) => ({ kind: 'user', form, ...words }));
}

function openTurn(memory: Memory, said: Words[], ordinal: number): EventBody[] {
  const events = userEvents(memory, said);
  memory.prompted = memory.turnId !== undefined;
  // A new prompt closes foreground commands in the record. If one exits later, its item reports it as a new command.
  memory.commands = memory.commands.filter(({ jobId }) => jobId);
  remember(memory.turns, ordinal, TURNS);
  return [{ kind: 'turn' }, ...events];
}

/** Codex counts every user message as a turn to go back to, also one that was typed while it worked. */
export function readPrompt(memory: Memory, message: string, ordinal: number): EventBody[] {
  return [...openTurn(memory, wordsIn(message), ordinal), ...acceptedPlan(memory, message.trim())];
}

function acceptedPlan({ proposal }: Memory, message: string): EventBody[] {
  if (message.startsWith(PLAN_OPENING))
    return [{ kind: 'plan', approved: true, text: message.slice(PLAN_OPENING.length) }];
  return message === ACCEPTANCE && proposal !== undefined ? [{ kind: 'plan', approved: true, text: proposal }] : [];
}

/** An output that answers no call: this is how a schedule or another thread speaks to the agent. */
export function readDelivery(memory: Memory, item: JsonObject, ordinal: number): EventBody[] {
  const text = asText(item.output).trim();
  const isScheduled = item.name === 'automation_update';
  const said = unwrap(text) ?? (isScheduled && text ? [{ text, origin: { kind: 'schedule' } }] : []);
  if (said.length === 0) return [];
  // A legacy file's rollback counts only user messages.
  if (memory.paginated && !memory.prompted) return openTurn(memory, said, ordinal);
  const events = userEvents(memory, said);
  memory.prompted = memory.turnId !== undefined;
  return events;
}

/** Notes that the agent acts. In a turn that no request opened, says what did. */
export function beginWork(memory: Memory): EventBody[] {
  memory.worked = true;
  if (!memory.idle || memory.turnId === undefined) return [];
  memory.idle = false;
  memory.prompted = true;
  const { goal } = memory;
  if (!goal?.active) return [{ kind: 'wake', by: 'a notice from Codex' }];
  return goal.byUser
    ? [{ kind: 'user', form: 'prompt', text: goal.objective, origin: { kind: 'goal' } }]
    : [{ kind: 'wake', by: 'a goal that the agent set itself' }];
}

export function readReply(memory: Memory, message: string): EventBody[] {
  const plan = PROPOSAL.exec(message)?.[1];
  if (plan) return readProposal(memory, plan);
  return replyEvents(memory, shownReply(message.trim()));
}

function replyEvents(memory: Memory, text: string): EventBody[] {
  return text ? [...beginWork(memory), { kind: 'reply', text }] : beginWork(memory);
}

/** In plan mode the plan is logged apart from the reply, or inside it between tags, and is often all of it. */
export function readProposal(memory: Memory, plan: string): EventBody[] {
  const [title = '', ...lines] = plan.trim().split('\n');
  const parts = lines.filter((line) => /^(?:#+|[-*]|\d+[.)]) /.test(line)).slice(0, PROPOSAL_LINES);
  memory.proposal = [title.replaceAll('**', ''), ...parts].join('\n');
  return [...replyEvents(memory, plan.trim()), { kind: 'plan', approved: false, text: plan }];
}

/** The event comes again whenever the goal's status or usage changes. A goal set during a tool call is the agent's, not the user's. */
export function readGoal(memory: Memory, goal: JsonObject): EventBody[] {
  const objective = asString(goal.objective);
  if (!objective) return [];
  const [checksum, active] = [checksumOf(objective), (goal.status ?? 'active') === 'active'];
  if (memory.goal?.checksum === checksum) {
    memory.goal.active = active;
    return [];
  }
  const byUser = memory.calls.length === 0;
  memory.goal = { checksum, objective, byUser, active };
  return byUser ? userEvents(memory, [{ text: objective, origin: { kind: 'goal' } }]) : [];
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
