import * as v from 'valibot';

const text = v.string();
const texts = v.array(text);
const flag = v.boolean();

export const MEMORY = v.object({
  at: v.number(),
  folder: text,
  placed: flag,
  planMode: flag,
  /** `spoke`: the turn was reported as over, but calls may still be added to the last message. */
  phase: v.picklist(['idle', 'working', 'spoke']),
  /**
   * The turns that the client can rewind to, oldest first, each with the id that its prompt has now.
   * `dropped` counts the turns after it that were cancelled or failed: they happened, but the client has forgotten them.
   */
  turns: v.array(v.object({ id: text, at: v.number(), dropped: v.number() })),
  /** The record before, apart from a change of time, told of a cancellation. */
  justCancelled: flag,
  /** The last turn was taken back, and the next record tells whether the user or the client did that. */
  takenBack: flag,
  /** The checksums of the newest `!` commands, with their output. */
  userCommands: texts,
  jobs: v.array(v.object({ jobId: text, callId: text })),
  /** How many of those prompts the agent has not reacted to. */
  unanswered: v.number(),
  /** The newest messages and calls, since each is written again whenever it changes. */
  messages: texts,
  startedCalls: texts,
  endedCalls: texts,
  /** The previous record set the session's id, as a compression and a resume both do. */
  restarted: flag,
  /** The message before, if it could be a summary. Its text is held only where a compression would have put it. */
  candidate: v.optional(v.object({ checksum: text, text: v.optional(text), restarted: flag, openedTurn: flag })),
  /** The checksum of the latest summary. */
  summary: v.optional(text),
  /** While the kept history is being written again after a compression: the new ids of its prompts. */
  copies: v.optional(texts),
  /** Those copies follow a new summary, and not a copy of the last one. */
  copiesAreTail: v.optional(flag),
});

export type Memory = v.InferOutput<typeof MEMORY>;

export function emptyMemory(folder: string): Memory {
  return {
    at: 0,
    folder,
    placed: false,
    planMode: false,
    phase: 'idle',
    turns: [],
    justCancelled: false,
    takenBack: false,
    userCommands: [],
    jobs: [],
    unanswered: 0,
    messages: [],
    startedCalls: [],
    endedCalls: [],
    restarted: false,
  };
}
