// Who is speaking in a record of the type `user`.

import type { EventBody } from '../../record/events.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { endTurn } from '../shared/reader.ts';
import { notifiedResults } from './jobs.ts';
import { extendTurn, openTurn, replaceTurn } from './lineage.ts';
import type { Memory } from './memory.ts';
import { stopTurn } from './stops.ts';
import type { HasFailed } from './telemetry.ts';

/** Nothing ties an expansion to its slash command, and a hook may block it. A prompt any later than this was typed. */
const EXPANSION_MS = 10_000;
const ATTACHED = '\n--- Content from referenced files ---';
const HOOKS_TEXT = /<qwen:([\w-]+)[^<>]*>[\s\S]*?<\/qwen:\1>/g;
const MID_TURN = /^\s*\[User message received (?:during|while) [^\]\n]*\]: ?/;

function typedIn(text: string): string {
  const [typed = ''] = text.split(ATTACHED, 1);
  return typed.replace(HOOKS_TEXT, '').replace(MID_TURN, '').trim();
}

/**
 * Esc before the model's first word takes a prompt back to the input, and the transcript keeps it with no mark. An error of
 * the API looks the same there, but leaves the prompt standing.
 */
function nextTurn(memory: Memory, record: JsonObject, hasFailed: HasFailed): EventBody[] {
  // Esc during a later request to the model leaves no record either, so such a turn ends only here.
  if (memory.unheard === undefined) return [...endTurn(memory, true), openTurn(memory, record)];
  return hasFailed(memory.unheard) ? [openTurn(memory, record)] : replaceTurn(memory, record);
}

function startPrompt(memory: Memory, record: JsonObject, text: string, hasFailed: HasFailed): EventBody[] {
  const turn = nextTurn(memory, record, hasFailed);
  Object.assign(memory, { phase: 'working', unheard: asText(record.promptId) });
  return [...turn, { kind: 'user', form: 'prompt', text }];
}

function wake(memory: Memory, by: string): EventBody[] {
  if (memory.phase !== 'idle') return [];
  memory.phase = 'working';
  return [{ kind: 'wake', by }];
}

export function readUser(memory: Memory, record: JsonObject, hasFailed: HasFailed): EventBody[] {
  const { subtype, provenance = 'real_user' } = record;
  memory.stopped = undefined;
  if (subtype || provenance !== 'real_user') memory.unheard = undefined;
  const text = asText(asObjects(asObject(record.message).parts));
  if (subtype === 'notification') return [...notifiedResults(memory, text), ...wake(memory, 'a notification')];
  if (subtype === 'goal_runtime') return wake(memory, "the session's goal");
  if (subtype === 'cron') {
    memory.phase = 'working';
    return [{ kind: 'user', form: 'prompt', text: typedIn(text), origin: { kind: 'schedule' } }];
  }
  if (provenance !== 'real_user') return wake(memory, 'an automatic message');
  if (subtype) return [{ kind: 'user', form: 'queued', text: typedIn(text) }];
  const { commandAt } = memory;
  memory.commandAt = undefined;
  if (commandAt !== undefined && memory.at - commandAt < EXPANSION_MS) {
    extendTurn(memory, record);
    memory.unheard = asText(record.promptId);
    return [];
  }
  // The message of a skill's slash command is the skill's whole text, and the command is logged as not sent.
  const { skillActivation, displayText } = asObject(record.systemPayload);
  const typed = skillActivation ? asText(displayText) : typedIn(text);
  return startPrompt(memory, record, typed, hasFailed);
}

/** The user's words are the command as typed, and not the prompt that it stands for. */
export function readSlashCommand(memory: Memory, record: JsonObject, hasFailed: HasFailed): EventBody[] {
  const { phase, sentToModel, rawCommand } = asObject(record.systemPayload);
  if (phase !== 'invocation' || sentToModel !== true) return [];
  memory.commandAt = memory.at;
  return startPrompt(memory, record, asText(rawCommand), hasFailed);
}

/** The client logs the goal again at each of its turns. */
export function readGoal(memory: Memory, payload: JsonObject): EventBody[] {
  const goal = asObject(asObject(payload.snapshot).goal);
  const text = goal.status === 'active' ? asString(goal.objective) : undefined;
  const known = memory.goal;
  memory.goal = text && checksumOf(text);
  // A turn that proposes the goal's end has no reply after that call.
  if (payload.cause === 'turn_finished') return endTurn(memory, false);
  if (known && goal.status === 'paused') return stopTurn(memory);
  if (!text || memory.goal === known) return [];
  Object.assign(memory, { phase: 'working', unheard: undefined });
  return [{ kind: 'user', form: 'prompt', text, origin: { kind: 'goal' } }];
}
