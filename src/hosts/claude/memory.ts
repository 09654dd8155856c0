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
  /** What the call changes in a task. */
  update: v.optional(v.object({ subject: v.optional(text), status: v.optional(text), owner: v.optional(text) })),
  /** A checksum of the prompt that the call schedules. */
  mark: v.optional(text),
  /** The reply that made the call. */
  batch: v.optional(text),
  /** Whether it may change the folder. */
  moves: v.optional(flag),
  /** The command, until it is known where it runs. */
  waitingLine: v.optional(text),
  /** The background job that the call asks about. */
  jobId: v.optional(text),
});

const TASK = v.object({ id: text, title: text, status: v.picklist(TASK_STATUSES), owner: v.optional(text) });

const SCHEDULE = v.object({ id: text, callId: text, mark: text, once: flag, until: v.optional(v.number()) });

export const MEMORY = v.object({
  /** Whether the file is a subagent's own, as its first record showed. */
  sidechain: v.optional(flag),
  /** The agent's name in its team. */
  agentName: v.optional(text),
  at: v.number(),
  cwd: text,
  folder: text,
  branch: text,
  planMode: flag,
  /** `spoke`: the agent's last act was to say something, so the turn may be over. */
  phase: v.picklist(['idle', 'working', 'spoke']),
  /** `restoring`: the client is putting files back after a compaction. */
  compaction: v.picklist(['none', 'awaitingSummary', 'restoring']),
  /** The agent's latest reply, in a release whose automatic compaction keeps that reply and all after it. */
  lastRound: v.optional(v.object({ id: text, at: v.number() })),
  calls: v.array(CALL),
  userCommand: v.optional(text),
  jobs: v.array(v.object({ id: text, callId: text, isTeammate: v.optional(flag) })),
  /** Notices of jobs that were not known, since a quick job can end before its call has returned its id. */
  earlyEnds: v.optional(v.array(v.object({ id: text, status: text, exitCode: v.optional(v.number()) }))),
  schedules: v.array(SCHEDULE),
  /** A timer has announced its prompt, which comes next. */
  timerFired: v.optional(flag),
  /** Whether the current request is a goal that is not yet met. */
  inGoal: v.optional(flag),
  tasks: v.array(TASK),
  /** Whether a request has come since the tasks last changed. */
  tasksAreOld: v.optional(flag),
  /** Typed during a turn, and not yet handed to the agent. */
  waiting: texts,
  /** How many of this turn's queued messages were reported before their attachments came. */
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
export type Task = v.InferOutput<typeof TASK>;
export type Schedule = v.InferOutput<typeof SCHEDULE>;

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
    schedules: [],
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
