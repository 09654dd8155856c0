// One message of either generation, translated. The reader takes these, and our log stores them.
import * as v from 'valibot';
import { TASK_STATUSES, USER_WORD_FORMS } from '../../record/events.ts';
import type { JsonObject } from '../../text/json.ts';

const callId = v.string();
const text = v.string();
const flag = v.optional(v.boolean());
const file = { path: v.string(), range: v.optional(v.tuple([v.number(), v.number()])), text: v.optional(text) };

function event<const Kind extends string, Fields extends v.ObjectEntries>(
  kind: Kind,
  fields: Fields,
): v.ObjectSchema<{ kind: v.LiteralSchema<Kind, undefined>; at: v.NumberSchema<undefined> } & Fields, undefined> {
  return v.object({ kind: v.literal(kind), at: v.number(), ...fields });
}

const EVENT = v.variant('kind', [
  event('turnEnd', { interrupted: v.boolean() }),
  event('user', {
    form: v.picklist(USER_WORD_FORMS),
    text,
    about: v.optional(text),
    origin: v.optional(v.object({ kind: v.literal('goal') })),
  }),
  event('unanswered', { question: text }),
  event('reply', { text }),
  event('command', { callId, line: text, folder: text, dialect: v.picklist(['posix', 'powershell']), byUser: flag }),
  event('mcp', { callId, server: text, tool: text, input: v.record(v.string(), v.unknown()) }),
  event('subagent', { callId, purpose: text }),
  event('background', { callId, jobId: text, outputPath: v.optional(text) }),
  // The end of a background job has the job's id in place of the call's.
  event('result', { callId, output: text, exitCode: v.optional(v.number()), cutShort: flag, truncated: flag }),
  event('refused', { callId }),
  event('read', { callId: v.optional(callId), ...file }),
  event('write', { callId, change: v.picklist(['created', 'edited', 'deleted']), ...file }),
  event('todos', { items: v.array(v.object({ title: text, status: v.picklist(TASK_STATUSES) })) }),
  event('plan', { approved: v.boolean(), path: text }),
  event('compaction', { summary: text }),
]);
export type MessageEvent = v.InferOutput<typeof EVENT>;

const MESSAGE = v.object({
  id: v.string(),
  at: v.number(),
  folder: v.string(),
  planMode: flag,
  /** A prompt that was created before this time came while the agent was working. */
  busyUntil: v.optional(v.number()),
  /** The message asks for a compaction after which the client sends the last prompt again, as a new message. */
  replays: flag,
  /** The message holds or asks for a summary, beside which the client keeps the messages from this id on. */
  keepsFrom: v.optional(v.string()),
  /** What the message is, if it is no request and yet may set the agent to work. A reminder of a goal has one, and the goal as its prompt. */
  notice: v.optional(text),
  events: v.array(EVENT),
});
export type Message = v.InferOutput<typeof MESSAGE>;

/** Turns a client's messages into these. `lastFolder` is where the session is after them. */
export type Translate = (records: JsonObject[], lastFolder: string) => Message[];

export const JOB_NOTICE = 'the end of a background job';

/** What a message says, apart from its id, time and folder. */
export type Content = Omit<Message, 'id' | 'at' | 'folder'>;

export const LOG_LINE = v.object({
  ...MESSAGE.entries,
  /** Counts up from 1. Hooks that race write the same message under the same number, and it is read once. */
  number: v.number(),
  /** The turns that began after this time were undone before this message. */
  undoesAfter: v.optional(v.number()),
});
export type LogLine = v.InferOutput<typeof LOG_LINE>;
