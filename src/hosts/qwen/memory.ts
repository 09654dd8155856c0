import * as v from 'valibot';

const text = v.optional(v.string());

const CallSchema = v.object({
  id: v.string(),
  tool: v.string(),
  path: text,
  /** The job that the call stops. */
  jobId: text,
  /** What the call asks the user. */
  questions: v.optional(v.array(v.string())),
});

export const MemorySchema = v.object({
  at: v.optional(v.number(), 0),
  folder: v.optional(v.string(), ''),
  branch: text,
  phase: v.optional(v.picklist(['idle', 'working', 'spoke']), 'idle'),
  /** The turn counts as stopped by the user, unless the agent goes on. */
  stopped: v.optional(v.literal(true)),
  /** The id of the user's last prompt, while nothing has followed it: no word or call of the agent, and no other message. */
  unheard: text,
  /** The calls of the agent's last message: how many lack a result, and what the user did to the others. */
  batch: v.optional(v.object({ open: v.number(), wasCancelled: v.boolean(), allRefused: v.boolean() })),
  planMode: v.optional(v.boolean(), false),
  calls: v.optional(v.array(CallSchema), () => []),
  jobs: v.optional(v.array(v.object({ id: v.string(), callId: v.string() })), () => []),
  /** For each turn, the records from which a rewind to it may hang. */
  turns: v.optional(v.array(v.array(v.string())), () => []),
  /** Those of the next turn: the last message, and the client's own records since. */
  anchors: v.optional(v.array(v.string()), () => []),
  /** The agent's last message and the prompts since, as checksums. */
  lastRound: v.optional(v.object({ at: v.number(), marks: v.array(v.string()) })),
  /** The time of a slash command whose expansion is still to come. */
  commandAt: v.optional(v.number()),
  /** A checksum of the goal that is in force. */
  goal: text,
});

export type Memory = v.InferOutput<typeof MemorySchema>;
export type Call = v.InferOutput<typeof CallSchema>;
