import * as v from 'valibot';

const text = v.string();
const flag = v.boolean();

/** A field of a form. `labels` has the words shown for each option's value. */
const FIELD = v.object({ key: text, question: text, labels: v.record(text, text) });

const CALL = v.object({
  id: text,
  tool: text,
  /** The question that the call asks, or the call in a few words. */
  about: text,
  path: v.optional(text),
  range: v.optional(v.tuple([v.number(), v.number()])),
  /** The background shell that the call looks at or stops. */
  shellId: v.optional(text),
  /** A query that changes the todo list if it succeeds. */
  query: v.optional(text),
  fields: v.optional(v.array(FIELD)),
  /** A program answered the question, and no person. */
  answeredByHost: v.optional(flag),
});

const JOB = v.object({
  id: text,
  callId: text,
  /** The job outlives the client. */
  detached: flag,
  /** A schedule that ends with its first run. */
  runsOnce: v.optional(flag),
  /** A notice said that the job ended. Its output usually follows. */
  ended: v.optional(v.object({ exitCode: v.optional(v.number()) })),
});

/** `status` is as the agent wrote it, and absent once a query that was not understood may have changed it. */
const TODO = v.object({ id: text, title: text, status: v.optional(text) });

export const MEMORY = v.object({
  at: v.number(),
  folder: text,
  planMode: flag,
  planPath: v.optional(text),
  /** `spoke`: the agent's last message asked for no tool, so the turn is about to end. */
  phase: v.picklist(['idle', 'working', 'spoke']),
  /** What the client has told the agent since its last message, as a noun. */
  notice: v.optional(text),
  /** When the compaction that is under way began. What comes later is kept beside its summary. */
  compactingSince: v.optional(v.number()),
  calls: v.array(CALL),
  jobs: v.array(JOB),
  todos: v.array(TODO),
});

export type Memory = v.InferOutput<typeof MEMORY>;
export type Call = v.InferOutput<typeof CALL>;
export type Field = v.InferOutput<typeof FIELD>;
export type Job = v.InferOutput<typeof JOB>;

export function emptyMemory(): Memory {
  return { at: 0, folder: '', planMode: false, phase: 'idle', calls: [], jobs: [], todos: [] };
}
