import * as v from 'valibot';
import { SURVEY } from './tree.ts';

/** A call of `read`, `write` or `edit`, whose result does not name the file. */
const FILE_CALL = v.object({
  callId: v.string(),
  path: v.string(),
  /** The first line that a read asked for, and how many. */
  offset: v.optional(v.number()),
  limit: v.optional(v.number()),
});
export type FileCall = v.InferOutput<typeof FILE_CALL>;

export const MEMORY = v.object({
  survey: SURVEY,
  /** The mark of the last entry that was read. */
  last: v.optional(v.string()),
  at: v.optional(v.number(), 0),
  folder: v.optional(v.string(), ''),
  /** While the agent is at work, the time of its last step. */
  busyUntil: v.optional(v.number()),
  /** An extension has added a message since the agent stopped, which is the cause if the agent goes on. */
  wouldWake: v.optional(v.boolean()),
  /** Inside an abandoned branch, how many turns it has had so far. */
  abandonedTurns: v.optional(v.number()),
  /** A branch has begun or ended. That can happen inside a turn, and what follows must not count with what came before. */
  needsTurn: v.optional(v.boolean()),
  /** The checksums of prompts that extensions have sent, and that have not come yet. */
  notTyped: v.optional(v.array(v.string()), () => []),
  files: v.optional(v.array(FILE_CALL), () => []),
  /** The mark of each recent entry that the model sees, and its time. */
  recent: v.optional(v.array(v.tuple([v.string(), v.number()])), () => []),
});
export type Memory = v.InferOutput<typeof MEMORY>;
