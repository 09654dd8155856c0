import type { EventBody } from '../../record/events.ts';
import { asObject, asObjects, asString, type JsonObject } from '../../text/json.ts';
import { nounFor } from '../shared/envelopes.ts';
import { endTurn, endUnmarkedTurn, setPlanMode } from '../shared/reader.ts';
import { goalIn, startGoal } from './goals.ts';
import { isNotification, notifiedResults, teammateResults } from './jobs.ts';
import { openTurn } from './lineage.ts';
import { tagged, unescaped, wordsIn } from './markup.ts';
import type { Memory } from './memory.ts';
import { stopWaiting } from './queue.ts';
import { readResult } from './results.ts';
import { isScheduled, spentSchedules } from './schedules.ts';
import { isDelivered, isMachineMade, relayedIn } from './senders.ts';

/** A command that the client carries out itself starts with its name; one for the agent, with its message. */
const LOCAL_COMMAND = /^(?:<command-name>|\/(?:compact|clear)(?:\s|$))/;
const HOOK_FEEDBACK = /^\w+ hook feedback:/;
const PLAN_OPENING = 'Implement the following plan:\n';
const PLAN_CLOSING = '\n\nIf you need specific details from before exiting plan mode';
const PLAN_FEEDBACK = '\n\nUser feedback on this plan:';

export function readUser(memory: Memory, record: JsonObject): EventBody[] {
  const { content } = asObject(record.message);
  const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);
  const results = blocks.filter((block) => block.type === 'tool_result');
  const texts = blocks.flatMap((block) => asString(block.text) ?? []);
  const events = results.flatMap((block) => readResult(memory, block, record));
  if (texts.some((text) => text.startsWith('[Request interrupted by user'))) events.push(...endTurn(memory, true));
  if (results.length === 0) return [...events, ...readMessage(memory, record, texts)];
  // A note typed while approving a call travels beside its result.
  const text = isMachineMade(record) ? '' : wordsIn(texts);
  return text ? [...events, { kind: 'user', form: 'queued', text }] : events;
}

function readMessage(memory: Memory, record: JsonObject, texts: string[]): EventBody[] {
  const whole = texts.join('\n');
  if (isNotification(whole))
    return [...wake(memory, "a background task's notification"), ...notifiedResults(memory, whole)];
  if (HOOK_FEEDBACK.test(whole)) return memory.inGoal ? goOn(memory) : wake(memory, "a hook's feedback");
  const words = wordsIn(texts);
  const wasWaiting = stopWaiting(memory, words);
  const relayed = relayedIn(memory, record, words);
  if (relayed) {
    const results = teammateResults(memory, words);
    if ('by' in relayed) return [...wake(memory, relayed.by), ...results];
    return [...beginTurn(memory, record), ...results, { kind: 'user', form: 'prompt', ...relayed }];
  }
  if (words && isScheduled(memory, record, words)) {
    const text = slashCommandIn(words) ?? words;
    return [...beginTurn(memory, record, text), { kind: 'user', form: 'prompt', text, origin: { kind: 'schedule' } }];
  }
  if (isMachineMade(record)) return isDelivered(record) ? wake(memory, nounFor(whole)) : [];
  if (/^<bash-(?:input|stdout|stderr)>/.test(whole)) return readUserCommand(memory, record, whole);
  const goal = words.startsWith('<command-') && goalIn(words);
  if (goal) return [...beginTurn(memory, record), ...startGoal(memory, goal, 'prompt')];
  if (LOCAL_COMMAND.test(words)) return endUnmarkedTurn(memory);
  const hasImage = asObjects(asObject(record.message).content).some((block) => block.type === 'image');
  if (!words && !hasImage) return opensTurn(whole) ? wake(memory, nounFor(whole)) : [];
  // Messages still waiting when another prompt is typed were never sent.
  if (!wasWaiting && !words.startsWith('<command-message>')) memory.waiting = [];
  return [...beginTurn(memory, record), ...request(record, words)];
}

/** For a message with no words of a person: an app's envelope starts a turn, and the client's own notes do not. */
function opensTurn(message: string): boolean {
  return /^\s*(?:<(?!local-command-)|\[SYSTEM )/.test(message);
}

/** A message that asks for nothing counts only if it finds the agent at rest. */
function wake(memory: Memory, by: string): EventBody[] {
  const events = endUnmarkedTurn(memory);
  if (memory.phase !== 'idle') return events;
  memory.inGoal = false;
  return [...events, ...spentSchedules(memory), { kind: 'wake', by }];
}

/** The reply before a goal's verdict did not end the turn. */
function goOn(memory: Memory): EventBody[] {
  const hasEnded = memory.phase === 'idle';
  // The summary of the Stop hooks comes next, and must not end it either.
  memory.phase = 'idle';
  return hasEnded ? [{ kind: 'turnGoesOn' }] : [];
}

function beginTurn(memory: Memory, record: JsonObject, firedPrompt?: string): EventBody[] {
  const events = [...endUnmarkedTurn(memory), ...spentSchedules(memory, firedPrompt), ...openTurn(memory, record)];
  Object.assign(memory, { phase: 'working', inGoal: false, timerFired: false, tasksAreOld: true, reportedEarly: 0 });
  if (memory.compaction === 'restoring') memory.compaction = 'none';
  return record.permissionMode ? [...events, ...setPlanMode(memory, record.permissionMode === 'plan')] : events;
}

function slashCommandIn(words: string): string | undefined {
  if (!words.startsWith('<command-message>')) return undefined;
  const name = tagged(words, 'command-name') ?? '';
  return `${name.replace(/^\/?/, '/')} ${tagged(words, 'command-args') ?? ''}`.trim();
}

function request(record: JsonObject, words: string): EventBody[] {
  if (!words.startsWith(PLAN_OPENING)) return prompt(slashCommandIn(words) ?? words);
  const [plan = '', feedback = ''] = words.slice(PLAN_OPENING.length).split(PLAN_FEEDBACK);
  const text = asString(record.planContent) ?? plan.split(PLAN_CLOSING)[0]?.trim();
  return [{ kind: 'plan', approved: true, text }, ...prompt(feedback)];
}

function prompt(words: string): EventBody[] {
  const text = words.trim();
  return text ? [{ kind: 'user', form: 'prompt', text }] : [];
}

/** `!command`: its output comes in the next record, with no exit code. */
function readUserCommand(memory: Memory, record: JsonObject, text: string): EventBody[] {
  if (text.startsWith('<bash-input>')) {
    const callId = asString(record.uuid) ?? '';
    const line = tagged(text, 'bash-input') ?? '';
    memory.userCommand = callId;
    const { folder } = memory;
    return [...endUnmarkedTurn(memory), { kind: 'command', callId, line, folder, dialect: 'posix', byUser: true }];
  }
  const callId = memory.userCommand;
  memory.userCommand = undefined;
  const output = [tagged(text, 'bash-stdout'), tagged(text, 'bash-stderr')].filter(Boolean).join('\n');
  return callId ? [{ kind: 'result', callId, output: unescaped(output) }] : [];
}
