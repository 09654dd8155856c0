import type { EventBody } from '../../record/events.ts';
import { asObject, asObjects, asString, type JsonObject } from '../../text/json.ts';
import { endTurn, endUnmarkedTurn, setPlanMode } from '../shared/reader.ts';
import { notifiedResults } from './jobs.ts';
import { openTurn } from './lineage.ts';
import { personsWords, tagged, unescaped } from './markup.ts';
import type { Memory } from './memory.ts';
import { isMachineMade, isNotification, stopWaiting } from './queue.ts';
import { readResult } from './results.ts';

/** A command that the client carries out itself starts with its name; one for the agent, with its message. */
const LOCAL_COMMAND = /^(?:<command-name>|\/(?:compact|clear)(?:\s|$))/;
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

function wordsIn(texts: string[]): string {
  return texts.map(personsWords).filter(Boolean).join('\n');
}

function readMessage(memory: Memory, record: JsonObject, texts: string[]): EventBody[] {
  const { content } = asObject(record.message);
  const whole = texts.join('\n');
  if (isNotification(whole)) return [...endUnmarkedTurn(memory), ...notifiedResults(memory, whole)];
  const words = wordsIn(texts);
  const wasWaiting = stopWaiting(memory, words);
  if (isMachineMade(record)) return [];
  if (/^<bash-(?:input|stdout|stderr)>/.test(whole)) return readUserCommand(memory, record, whole);
  if (LOCAL_COMMAND.test(words)) return endUnmarkedTurn(memory);
  if (!words && !asObjects(content).some((block) => block.type === 'image')) return [];
  // Messages still waiting when another prompt is typed were never sent.
  if (!wasWaiting && !words.startsWith('<command-message>')) memory.waiting = [];
  const events = [...endUnmarkedTurn(memory), ...openTurn(memory, record)];
  memory.phase = 'working';
  if (memory.compaction === 'restoring') memory.compaction = 'none';
  if (record.permissionMode) events.push(...setPlanMode(memory, record.permissionMode === 'plan'));
  return [...events, ...request(record, words)];
}

function request(record: JsonObject, words: string): EventBody[] {
  if (words.startsWith('<command-message>')) {
    const name = tagged(words, 'command-name') ?? '';
    return prompt(`${name.replace(/^\/?/, '/')} ${tagged(words, 'command-args') ?? ''}`);
  }
  if (!words.startsWith(PLAN_OPENING)) return prompt(words);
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
