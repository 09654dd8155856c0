import type { ActionState } from './commits.ts';
import type { EntryOf } from './entry.ts';
import type { TaskItem } from './events.ts';
import type { FileState } from './files.ts';
import type { Learned } from './learning/learned.ts';
import type { OpenCall } from './record.ts';

export interface Place {
  folder: string;
  branch?: string;
}

export type AgentStep = EntryOf<'command' | 'read' | 'write'>;

export interface SessionState {
  /** The time of the newest fact; undefined for a session with none. */
  lastAt?: number;
  startFolder?: string;
  place?: Place;
  /** Where the latest edit or commit was made. */
  workPlace?: Place;
  /** When the branch last changed, or 0. */
  switchedAt: number;
  messages: EntryOf<'user'>[];
  unanswered: EntryOf<'unanswered'>[];
  issues: EntryOf<'issue'>[];
  /** Of the agent's latest turn. */
  progress: 'under way' | 'answered' | 'interrupted';
  /** The agent's latest turn ended with no word from it after its last call. */
  endedSilently: boolean;
  /** Set when the turn of the latest request has ended, and the agent has worked since without a new request. */
  afterRequest?: { end: EntryOf<'turnEnd'>; by?: string };
  /** The agent's last words, if it has spoken since the user did. */
  reply?: EntryOf<'reply'>;
  /** What the agent has done since the user last spoke. */
  steps: AgentStep[];
  conclusions: EntryOf<'conclusions'>[];
  /** Those that are still on record, a subagent's included. */
  edits: { at: number; turn: number }[];
  files: Map<string, FileState>;
  /** More files may have been changed than the record holds. */
  filesThinned: boolean;
  /** The git commands that threw uncommitted changes away. */
  discards: EntryOf<'undo'>[];
  /** When a stash last came back, or 0. */
  unstashedAt: number;
  /** The latest run of each, and the failures that no pass has cleared, oldest first. */
  checks: EntryOf<'check'>[];
  learned: Learned;
  actions: ActionState[];
  /** The host's list as it stands. `doneEarlier` are the finished tasks of the lists that it replaced. */
  todos: { items: TaskItem[]; doneEarlier: TaskItem[]; updatedAt: number };
  running: OpenCall[];
  subagents: EntryOf<'subagent'>[];
  plan?: EntryOf<'plan'>;
  planMode: boolean;
  compactions: EntryOf<'compaction'>[];
  /** Nothing has been done since the last compaction. */
  justCompacted: boolean;
  forgotten: number;
}

/** A session in which nothing has happened. */
export function blankState(): SessionState {
  return {
    switchedAt: 0,
    messages: [],
    unanswered: [],
    endedSilently: false,
    issues: [],
    progress: 'under way',
    steps: [],
    conclusions: [],
    edits: [],
    files: new Map(),
    filesThinned: false,
    discards: [],
    unstashedAt: 0,
    checks: [],
    learned: { lessons: [], values: [], routines: [], trees: [] },
    actions: [],
    todos: { items: [], doneEarlier: [], updatedAt: 0 },
    running: [],
    subagents: [],
    planMode: false,
    compactions: [],
    justCompacted: false,
    forgotten: 0,
  };
}
