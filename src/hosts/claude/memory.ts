import * as v from 'valibot';
import { TASK_STATUSES } from '../../record/events.ts';

const text = v.string();
const texts = v.array(text);
const flag = v.boolean();

const CALL = v.object({
  id: text,
  tool: text,
  /** The call in a few words, for when the user refuses it. */
  about: text,
  path: v.optional(text),
  range: v.optional(v.tuple([v.number(), v.number()])),
  /** A task's new title. */
  title: v.optional(text),
  /** The background job that the call asks about. */
  jobId: v.optional(text),
});

export const MEMORY = v.object({
  /** Whether the file is a subagent's own, as its first record showed. */
  sidechain: v.optional(flag),
  at: v.number(),
  cwd: text,
  folder: text,
  branch: text,
  planMode: flag,
  /** `spoke`: the agent's last act was to say something, so the turn may be over. */
  phase: v.picklist(['idle', 'working', 'spoke']),
  /** `restoring`: the client is putting files back after a compaction. */
  compaction: v.picklist(['none', 'awaitingSummary', 'restoring']),
  calls: v.array(CALL),
  userCommand: v.optional(text),
  jobs: v.array(v.object({ id: text, callId: text })),
  tasks: v.array(v.object({ id: text, title: text, status: v.picklist(TASK_STATUSES) })),
  /** Typed during a turn, and not yet handed to the agent. */
  waiting: texts,
  /** How many queued messages were reported before their attachments came. */
  reportedEarly: v.number(),
  /** For each turn that was not rewound, oldest first: the records that a prompt replacing the turn could have as its parent. */
  turns: v.array(texts),
  /** The agent's last record and those after it. */
  tail: texts,
  /** The newest record of a chain whose parent lies before the turn with this index. */
  offshoot: v.optional(v.object({ tip: text, turn: v.number() })),
  recent: texts,
  /** The file's first record, then the latest prompts and boundaries: where a replay could start. */
  landmarks: texts,
  newest: v.number(),
  replaying: flag,
});

export type Memory = v.InferOutput<typeof MEMORY>;
export type Call = v.InferOutput<typeof CALL>;

export function emptyMemory(): Memory {
  return {
    at: 0,
    cwd: '',
    folder: '',
    branch: '',
    planMode: false,
    phase: 'idle',
    compaction: 'none',
    calls: [],
    jobs: [],
    tasks: [],
    waiting: [],
    reportedEarly: 0,
    turns: [],
    tail: [],
    recent: [],
    landmarks: [],
    newest: 0,
    replaying: false,
  };
}
