// What happens to each kind of entry. A new kind in entry.ts does not compile until it has a row here.
import { thinConclusions } from '../conclusions/thin.ts';
import type { Entry, EntryOf } from './entry.ts';
import { standingLessons } from './learning/standing.ts';
import type { Thinned } from './thinning-rules.ts';
import {
  all,
  allWithLatestPrompts,
  branchChanges,
  firstAndLastWrites,
  latestChecksAndFailures,
  latestListAndDoneTodos,
  newest,
  newestOfEach,
  none,
  weightiestMessages,
} from './thinning-rules.ts';

export interface KindPolicy<Kind extends Entry['kind']> {
  /** Given this kind's entries that are no longer recent, in order. */
  thin(old: EntryOf<Kind>[]): Thinned;
  /** It stays on record when the user rewinds its turn, because a rewind does not undo it. */
  outlivesRewind: boolean;
  /** When a subagent does it, it goes into the parent's record. */
  countsFromSubagent: boolean;
  /** `dogear log --kind` offers it. */
  listed: boolean;
}

export const ENTRY_KINDS: { [Kind in Entry['kind']]: KindPolicy<Kind> } = {
  user: { thin: weightiestMessages, outlivesRewind: false, countsFromSubagent: false, listed: true },
  unanswered: { thin: newest(4), outlivesRewind: false, countsFromSubagent: false, listed: false },
  issue: { thin: newestOfEach(({ id }) => id, 20), outlivesRewind: false, countsFromSubagent: false, listed: false },
  reply: { thin: newest(1), outlivesRewind: false, countsFromSubagent: false, listed: true },
  conclusions: {
    thin: (old) => ({ kept: thinConclusions(old) }),
    outlivesRewind: false,
    countsFromSubagent: false,
    listed: true,
  },
  command: { thin: none, outlivesRewind: false, countsFromSubagent: false, listed: true },
  check: { thin: latestChecksAndFailures, outlivesRewind: false, countsFromSubagent: true, listed: true },
  action: { thin: all, outlivesRewind: true, countsFromSubagent: true, listed: true },
  read: { thin: newestOfEach(({ path }) => path, 100), outlivesRewind: false, countsFromSubagent: false, listed: true },
  // A rewind of the conversation alone leaves the files as they are.
  write: { thin: firstAndLastWrites, outlivesRewind: true, countsFromSubagent: true, listed: true },
  todos: { thin: latestListAndDoneTodos, outlivesRewind: false, countsFromSubagent: false, listed: true },
  subagent: { thin: newest(30), outlivesRewind: false, countsFromSubagent: false, listed: true },
  plan: { thin: newest(1), outlivesRewind: false, countsFromSubagent: false, listed: true },
  compaction: { thin: allWithLatestPrompts, outlivesRewind: true, countsFromSubagent: false, listed: true },
  // A rewind changes neither what is installed nor which work trees there are.
  lesson: { thin: standingLessons, outlivesRewind: true, countsFromSubagent: false, listed: true },
  tree: {
    thin: newestOfEach(({ folder }) => folder, 12),
    outlivesRewind: true,
    countsFromSubagent: false,
    listed: true,
  },
  routine: { thin: newestOfEach(({ key }) => key, 10), outlivesRewind: false, countsFromSubagent: false, listed: true },
  value: { thin: none, outlivesRewind: false, countsFromSubagent: false, listed: true },
  // A `git reset`, and not one of dogear's.
  reset: { thin: all, outlivesRewind: true, countsFromSubagent: false, listed: false },
  rewrite: { thin: all, outlivesRewind: true, countsFromSubagent: false, listed: false },
  undo: { thin: all, outlivesRewind: true, countsFromSubagent: true, listed: false },
  switch: { thin: all, outlivesRewind: true, countsFromSubagent: true, listed: false },
  place: { thin: branchChanges, outlivesRewind: true, countsFromSubagent: false, listed: false },
  wake: { thin: newest(1), outlivesRewind: false, countsFromSubagent: false, listed: false },
  turnEnd: { thin: newest(50), outlivesRewind: false, countsFromSubagent: false, listed: false },
  // A rewind leaves the client in its mode, and a reader reports only changes.
  planMode: { thin: newest(1), outlivesRewind: true, countsFromSubagent: false, listed: false },
};

export function outlivesRewind({ kind }: Entry): boolean {
  return ENTRY_KINDS[kind].outlivesRewind;
}
