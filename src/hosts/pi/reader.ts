import * as v from 'valibot';
import type { EventBody, SessionEvent } from '../../record/events.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asNumber, asObject, asObjects, asText, asTime, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { TranscriptReader } from '../contract/transcripts.ts';
import { readerFrom, remember, stamped, takeFrom } from '../shared/reader.ts';
import { callStarted, resultEvents, usersCommand } from './calls.ts';
import { MEMORY, type Memory } from './memory.ts';
import { NOT_TYPED, OPENING, textOf } from './messages.ts';
import { markOf, surveyFurther, surveyWhole, type Tree } from './tree.ts';

/** The tail that a compaction keeps has about 20,000 tokens, which is seldom more entries than this. */
const RECENT_ENTRIES = 150;
const WAITING_PROMPTS = 16;
const EXTENSION = 'a message from an extension';
const SKILL = /^<skill name="([^"]+)" location="[^"]*">\n.*?\n<\/skill>(?:\n\n|$)/s;
const ATTACHED_FILE = /<file name="([^"\n]+)">.*?<\/file>(?:\n|$)/gs;

/** Undefined if the user has moved in the tree. What was read may no longer count then, or count again. */
function treeFor(stored: unknown, path: string): Tree | undefined {
  if (stored === undefined) return surveyWhole(path);
  const { success, output: memory } = v.safeParse(MEMORY, stored);
  if (!success) return undefined;
  const tree = surveyFurther(path, memory.survey);
  // A reading that stopped early may have abandoned entries ahead of it.
  return tree && memory.last !== memory.survey.leaf ? surveyWhole(path) : tree;
}

export function reader(stored: unknown, path: string): TranscriptReader | undefined {
  const tree = treeFor(stored, path);
  if (!tree) return undefined;
  const { survey, abandoned } = tree;
  return readerFrom(
    MEMORY,
    stored,
    () => ({ survey }),
    (memory, entry) => read(memory, entry, abandoned.has(asText(entry.id))),
    (memory) => ({ ...memory, survey }),
  );
}

/** An abandoned branch is read in its place and then rewound, since its edits and one-way actions remain. */
function read(memory: Memory, entry: JsonObject, isOffPath: boolean): SessionEvent[] {
  memory.at = asTime(entry.timestamp) ?? memory.at;
  if (entry.type === 'session') {
    memory.folder = resolvePath('', asText(entry.cwd));
    return stamped([{ kind: 'place', folder: memory.folder }], memory.at);
  }
  memory.last = markOf(entry.id);
  // A branch may begin between a call and its result. The call ran all the same.
  const isAbandoned =
    isOffPath && (memory.abandonedTurns !== undefined || asObject(entry.message).role !== 'toolResult');
  const rewind = isAbandoned === (memory.abandonedTurns !== undefined) ? [] : changeBranch(memory, isAbandoned);
  // The agent's context holds no summary from another branch.
  const events = isAbandoned && entry.type === 'compaction' ? [] : entryEvents(memory, entry);
  if (!isAbandoned) noteForTail(memory, entry);
  if (events.length > 0 && memory.needsTurn) {
    if (events[0]?.kind !== 'turn') events.unshift({ kind: 'turn' });
    memory.needsTurn = undefined;
  }
  if (memory.abandonedTurns !== undefined && events[0]?.kind === 'turn') memory.abandonedTurns++;
  return stamped([...rewind, ...events], memory.at);
}

function changeBranch(memory: Memory, isAbandoned: boolean): EventBody[] {
  const turns = memory.abandonedTurns;
  memory.abandonedTurns = isAbandoned ? 0 : undefined;
  memory.needsTurn = true;
  // A tail is named by its time, and must not seem to hold what was done on another branch.
  memory.recent = [];
  return turns ? [{ kind: 'rewind', turns }] : [];
}

function noteForTail(memory: Memory, { type, id, message, targetId }: JsonObject): void {
  const { role, stopReason } = asObject(message);
  if (type === 'context_edit') {
    // A tail that holds an edited message is not word for word.
    memory.recent.splice(0, memory.recent.findIndex(([mark]) => mark === markOf(targetId)) + 1);
  } else if (role !== 'system' && stopReason !== 'error') {
    remember(memory.recent, [markOf(id) ?? '', memory.at], RECENT_ENTRIES);
  }
}

function entryEvents(memory: Memory, entry: JsonObject): EventBody[] {
  const { type, customType } = entry;
  if (type === 'compaction') return compactionEvents(memory, entry);
  if (type === 'custom' && customType === NOT_TYPED) remember(memory.notTyped, asText(entry.data), WAITING_PROMPTS);
  if (type === 'custom_message' && customType !== OPENING && memory.busyUntil === undefined) memory.wouldWake = true;
  if (type !== 'message') return [];
  const message = asObject(entry.message);
  switch (message.role) {
    case 'user':
      return promptEvents(memory, message);
    case 'assistant':
      return stepEvents(memory, message);
    case 'toolResult':
      memory.busyUntil = memory.at;
      return resultEvents(memory, message);
    case 'bashExecution':
      return usersCommand(`user-${asText(entry.id)}`, message, memory.folder);
    default:
      return [];
  }
}

function compactionEvents({ recent }: Memory, { summary, firstKeptEntryId }: JsonObject): EventBody[] {
  const compaction: EventBody = { kind: 'compaction', summary: asText(summary) };
  const index = recent.findIndex(([mark]) => mark === markOf(firstKeptEntryId));
  const at = recent[index]?.[1];
  if (at === undefined) return [compaction];
  // The entry before the tail may be of the same millisecond.
  return [compaction, { kind: 'keptTail', since: recent[index - 1]?.[1] === at ? at + 1 : at }];
}

/** pi puts the whole text of a skill, or of a file named on its command line, in the place of what was typed. */
function asTyped(text: string): string {
  return (
    text.startsWith('<file name="') ? text.replace(ATTACHED_FILE, '@$1 ') : text.replace(SKILL, '/skill:$1 ')
  ).trim();
}

function promptEvents(memory: Memory, message: JsonObject): EventBody[] {
  const text = textOf(message.content);
  // A message bears the time at which it was typed, and its entry the time at which it was taken.
  const isQueued = (asNumber(message.timestamp) ?? memory.at) < (memory.busyUntil ?? 0);
  memory.busyUntil = memory.at;
  memory.wouldWake = undefined;
  if (takeFrom(memory.notTyped, (checksum) => checksum === checksumOf(text)))
    return isQueued ? [] : [{ kind: 'turn' }, { kind: 'wake', by: EXTENSION }];
  const words: EventBody = { kind: 'user', form: isQueued ? 'queued' : 'prompt', text: asTyped(text) || '[image]' };
  return isQueued ? [words] : [{ kind: 'turn' }, words];
}

function stepEvents(memory: Memory, { content, stopReason }: JsonObject): EventBody[] {
  // pi runs none of a failed step's calls, and may try the step again.
  if (stopReason === 'error') return [];
  const events: EventBody[] = memory.wouldWake ? [{ kind: 'wake', by: EXTENSION }] : [];
  const interrupted = stopReason === 'aborted';
  const text = interrupted ? '' : textOf(content);
  const calls = interrupted ? [] : asObjects(content).filter(({ type }) => type === 'toolCall');
  if (text.trim()) events.push({ kind: 'reply', text });
  for (const call of calls) events.push(...callStarted(memory, call));
  if (calls.length === 0) events.push({ kind: 'turnEnd', interrupted });
  memory.busyUntil = calls.length > 0 ? memory.at : undefined;
  memory.wouldWake = undefined;
  return events;
}
