// All that a brief is made from. Gathering it touches the disk; wording it does not.

import type { Note } from '../notes/note.ts';
import type { TaskItem } from '../record/events.ts';
import type { SessionState } from '../record/session-state.ts';
import type { Passage } from '../text/passage.ts';

export interface GitState {
  /** Undefined when HEAD is detached. */
  branch?: string;
  /** Undefined before the first commit. */
  head?: string;
  /** Whole paths, spelt as the record spells them. */
  uncommitted: string[];
  /** A rebase, merge or the like that is under way. */
  operation?: string;
  /** The remote-tracking branch, and how many of the session's commits on this branch it has and lacks. */
  upstream?: { name: string; has: number; lacks: number };
  /** How many were not looked into. */
  submodulesUnchecked?: number;
  /** The repository's own filters were not run, so a file that needs one may only seem changed. */
  unfiltered?: boolean;
  /** The repository has none of the session's commits. */
  otherClone?: boolean;
}

/** A file is gone, and went no later than `by`. `sure` says that git removed it at about that time. */
export interface Removal {
  by: number;
  sure: boolean;
}

export interface DocumentChange {
  added: number;
  removed: number;
  headings: string[];
  excerpt: string[];
  /** Set when the comparison is with a snapshot, and not with the very text that the agent saw. */
  snapshotAt?: number;
}

/** How a file differs from what the agent last saw of it. */
export type Drift =
  { drift: 'gone'; hasCopy: boolean } | { drift: 'changed'; at: number; change?: DocumentChange; tooLarge?: boolean };

export interface PlanProgress {
  items: (TaskItem & { optional?: boolean; body?: string })[];
  modifiedAt: number;
}

/** A key document that the session used, or that the user pinned or configured. */
export interface DocumentState {
  path: string;
  reason: 'used' | 'pinned' | 'configured';
  /** Of a pinned document that is short enough to quote. */
  text?: string;
  plan?: PlanProgress;
}

export interface Workspace {
  /** The work tree that paths are relative to. */
  root: string;
  home: string;
  /** Where the agent is now. */
  folder: string;
  /** The work tree of the latest work, if that was another one. */
  formerRoot?: string;
  git?: GitState;
  /** Why git could not be asked, as a sentence without its full stop. */
  unchecked?: string;
  /** Of each file that the session touched or that may differ from what a check saw, if it exists. Absent on another machine. */
  modifiedAt?: Map<string, number>;
  removed?: Map<string, Removal>;
  /** The files that were written again with the very text that the agent knew, and until when each surely had that text. */
  alike?: Map<string, number>;
  /** Files of unknown text that git has written again, most likely as they were. */
  restamped?: Set<string>;
  /** Files that the summary's last sections name and that exist, though the session never opened them. */
  unopened?: string[];
  /** Of the documents and likely rereads that are not as the agent last saw them. */
  drifts: Map<string, Drift>;
  documents: DocumentState[];
}

export interface Situation extends Workspace {
  state: SessionState;
  notes: Note[];
  /** The summary that the agent has of this very compaction. Without one it is empty, and the brief stands alone. */
  summary: Passage;
  /** The agent's own messages and the user's from this time on are kept word for word. A tool's output may be cut. */
  keptSince?: number;
  /** How much of the user's newest prompts the host carries over by itself. */
  keptPromptBytes: number;
  /** The host's own instruction files, which it puts back without help. */
  reloaded: string[];
  /** Why the record may lack something. */
  gaps: string[];
  /** How to run dogear from the agent's shell, and the option that selects this session there, if one is needed. */
  command: { program: string; selector: string };
  /** The present, for a reader who may come days after the session. A compaction's brief goes by the day of the session's last fact. */
  today?: number;
  /** Minutes that local time is ahead of UTC at a given moment. */
  zoneOffset(at: number): number;
  budget: number;
}
