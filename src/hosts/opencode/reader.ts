// Reads what `opencode export` prints, which arrives as one record, or the lines of our own log.

import * as v from 'valibot';
import type { SessionEvent } from '../../record/events.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asObject, asObjects, type JsonObject } from '../../text/json.ts';
import type { TranscriptReader } from '../contract/transcripts.ts';
import { JOBS, readerFrom, remember } from '../shared/reader.ts';
import { LOG_LINE, type Message, type MessageEvent, type Translate } from './message.ts';
import { folderOf, translate as translateOwn } from './translate.ts';

const TURNS = 500;
/** The tail that a compaction keeps has at most 15,000 tokens, which is seldom more messages than this. */
const RECENT_MESSAGES = 100;

const MEMORY = v.object({
  number: v.optional(v.number(), 0),
  folder: v.optional(v.string()),
  planMode: v.optional(v.boolean(), false),
  busyUntil: v.optional(v.number(), 0),
  /** After an overflow the client writes a summary and then a copy of the last prompt. This says which comes next. */
  replay: v.optional(v.picklist(['afterSummary', 'next'])),
  /** Between a turn's end and the next request: what would be the cause if the agent went to work. */
  wouldWake: v.optional(v.string()),
  /** The last message seemed to end its turn. */
  justEnded: v.optional(v.boolean(), false),
  /** The checksum of the goal that the user set last, and whether that is the latest request. */
  goal: v.optional(v.object({ checksum: v.string(), isLatest: v.boolean() })),
  /** When each of the newest turns began, leaving out undone turns. */
  turns: v.optional(v.array(v.number()), () => []),
  /** The checksum of each recent message's id, and its time. */
  recent: v.optional(v.array(v.tuple([v.string(), v.number()])), () => []),
  /** Version 1 names the tail in the message before the summary. */
  keepsFrom: v.optional(v.string()),
  jobs: v.optional(v.array(v.object({ jobId: v.string(), callId: v.string() })), () => []),
});
type Memory = v.InferOutput<typeof MEMORY>;

/** `client` is the title of OpenCode or of its fork, which may translate an export in its own way. */
export function reader(
  stored: unknown,
  client: string,
  translate: Translate = translateOwn,
): TranscriptReader | undefined {
  return readerFrom(
    MEMORY,
    stored,
    () => ({}),
    (memory, record) =>
      'messages' in record ? readExport(memory, record, client, translate) : readLogLine(memory, record, client),
  );
}

function readExport(memory: Memory, record: JsonObject, client: string, translate: Translate): SessionEvent[] {
  const info = asObject(record.info);
  const messages = translate(asObjects(record.messages), folderOf(info) ?? '');
  // Undone messages stay listed until the next prompt.
  const undone = messages.find(({ id }) => id === asObject(info.revert).messageID);
  const events = messages.flatMap((message) => readMessage(memory, message, client));
  return undone ? [...events, ...undo(memory, undone.at - 1, (events.at(-1)?.at ?? 0) + 1)] : events;
}

function readLogLine(memory: Memory, record: JsonObject, client: string): SessionEvent[] {
  const { success, output: line } = v.safeParse(LOG_LINE, record);
  if (!success || line.number <= memory.number) return [];
  memory.number = line.number;
  return [...undo(memory, line.undoesAfter ?? Number.POSITIVE_INFINITY, line.at), ...readMessage(memory, line, client)];
}

function undo(memory: Memory, after: number, at: number): SessionEvent[] {
  const turns = memory.turns.filter((start) => start > after).length;
  if (turns === 0) return [];
  memory.turns.length -= turns;
  memory.busyUntil = 0;
  memory.justEnded = false;
  return [{ kind: 'rewind', at, turns }];
}

/** A reminder makes the user's goal the request again after a turn about something else. Otherwise it is only a notice. */
function withoutIdleReminder({ goal }: Memory, message: Message): Message {
  const [event] = message.events;
  if (!message.notice || event?.kind !== 'user') return message;
  if (goal?.checksum !== checksumOf(event.text)) return { ...message, events: [] };
  return goal.isLatest ? { ...message, notice: "the session's goal", events: [] } : message;
}

function readMessage(memory: Memory, given: Message, client: string): SessionEvent[] {
  const message = withoutIdleReminder(memory, given);
  const { at, folder, planMode = memory.planMode, busyUntil = memory.busyUntil } = message;
  const events: SessionEvent[] = [];
  // A step with no message before it: the client is set to go on after a refusal, or the user took up a suggestion.
  if (memory.justEnded && message.busyUntil) {
    events.push({ kind: 'turnGoesOn', at });
    memory.wouldWake = undefined;
  }
  memory.justEnded = message.events.at(-1)?.kind === 'turnEnd';
  if (folder !== memory.folder) events.push({ kind: 'place', at, folder });
  if (planMode !== memory.planMode) events.push({ kind: 'planMode', at, on: planMode });
  events.push(...wakeEvents(memory, message), ...message.events.flatMap((event) => readEvent(memory, event, client)));
  const isSummary = message.events.some(({ kind }) => kind === 'compaction');
  const replay = message.replays ? 'afterSummary' : memory.replay === 'afterSummary' && isSummary ? 'next' : undefined;
  if (isSummary) events.push(...keptTail(memory, message));
  remember(memory.recent, [checksumOf(message.id), at], RECENT_MESSAGES);
  Object.assign(memory, { folder, planMode, busyUntil, replay, keepsFrom: isSummary ? undefined : message.keepsFrom });
  return events;
}

function keptTail(memory: Memory, { keepsFrom = memory.keepsFrom, at, events }: Message): SessionEvent[] {
  const wanted = keepsFrom && checksumOf(keepsFrom);
  const since = memory.recent.find(([id]) => id === wanted)?.[1];
  return since === undefined ? [] : [{ kind: 'keptTail', at: events.at(-1)?.at ?? at, since }];
}

function isAgentsAct(event: MessageEvent): boolean {
  if (event.kind === 'command') return !event.byUser;
  return ['reply', 'mcp', 'subagent', 'read', 'write', 'todos'].includes(event.kind);
}

/** A notice need not start a turn, so it counts only once the agent acts on it. */
function wakeEvents(memory: Memory, { at, notice, busyUntil, events }: Message): SessionEvent[] {
  if (!memory.wouldWake) return [];
  memory.wouldWake = notice ?? memory.wouldWake;
  if (busyUntil === undefined || !events.some(isAgentsAct)) return [];
  const by = memory.wouldWake;
  memory.wouldWake = undefined;
  return [{ kind: 'wake', at, by }];
}

function readEvent(memory: Memory, event: MessageEvent, client: string): SessionEvent[] {
  if (event.kind === 'turnEnd') memory.wouldWake = `a notice from ${client}`;
  if (event.kind === 'user' && event.form === 'prompt') {
    memory.wouldWake = undefined;
    if (memory.replay === 'next') return [];
    if (event.origin) memory.goal = { checksum: checksumOf(event.text), isLatest: true };
    else if (memory.goal) memory.goal.isLatest = false;
    remember(memory.turns, event.at, TURNS);
    return [{ kind: 'turn', at: event.at }, event.at < memory.busyUntil ? { ...event, form: 'queued' } : event];
  }
  if (event.kind === 'background') remember(memory.jobs, { jobId: event.jobId, callId: event.callId }, JOBS);
  if (event.kind !== 'result') return [event];
  return [{ ...event, callId: memory.jobs.findLast(({ jobId }) => jobId === event.callId)?.callId ?? event.callId }];
}
