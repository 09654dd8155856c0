// What the agent still has after a compaction, and so need not be told.

import type { Situation } from '../progress/situation.ts';
import type { EntryOf } from '../record/entry.ts';
import type { LoadedSession } from '../session/load.ts';
import { Passage } from '../text/passage.ts';

/** Undefined if the transcript may hold a later one, or a rewind may have brought the conversation before it back. */
export function lastCompaction({ state, record, isCurrent }: LoadedSession): EntryOf<'compaction'> | undefined {
  const last = state.compactions.at(-1);
  return last && isCurrent && record.undone.every(({ until }) => until <= last.at) ? last : undefined;
}

export function keptOver(compaction: EntryOf<'compaction'> | undefined): Pick<Situation, 'summary' | 'keptSince'> {
  return { summary: new Passage(compaction?.summary ?? ''), keptSince: compaction?.keptSince };
}
