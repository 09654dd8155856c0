// The data behind `dogear log`. Both functions read the whole transcript, since the stored record is thinned.

import type { Context } from '../context.ts';
import { foldSettingsOf } from '../context.ts';
import { workTreeOf } from '../disk/project.ts';
import type { Entry } from '../record/entry.ts';
import { ENTRY_KINDS } from '../record/kinds.ts';
import { wasUndone } from '../record/record.ts';
import { timelineOf } from '../record/state.ts';
import type { LoadedSession, LoadOptions } from '../session/load.ts';
import { loadSession } from '../session/load.ts';
import type { Session } from '../session/session.ts';
import { witness } from '../situation/witness.ts';
import type { Hit } from './search.ts';

type Progress = Pick<LoadOptions, 'onProgress'>;

export const LISTED_KINDS = Object.entries(ENTRY_KINDS).flatMap(([kind, { listed }]) => (listed ? kind : []));

/** Everything that happened, in order, or only one kind of it. */
export async function listLog(
  session: Session,
  kind: string | undefined,
  context: Context,
  progress: Progress,
): Promise<{ loaded: LoadedSession; entries: Entry[] }> {
  const loaded = await loadSession(session, context, { ...progress, whole: true });
  const { state } = await witness(loaded, workTreeOf(session.project, loaded.state.place?.folder), context);
  // The state has the timeline's actions in the same order, with what became of each.
  const actions = state.actions.values();
  const entries = timelineOf(loaded.record, foldSettingsOf(context))
    .map((entry) => (entry.kind === 'compaction' ? { ...entry, summary: undefined } : entry))
    .map((entry) => (entry.kind === 'action' ? (actions.next().value ?? entry) : entry));
  // Conclusions only repeat parts of other entries.
  return { loaded, entries: entries.filter((entry) => (kind ? entry.kind === kind : entry.kind !== 'conclusions')) };
}

/** The passages that match, the best first, without those of rewound turns. */
export async function searchLog(
  session: Session,
  query: string,
  context: Context,
  progress: Progress,
): Promise<{ loaded: LoadedSession; hits: Hit[] }> {
  const { Search } = await import('./search.ts');
  const search = new Search(query, context.redact);
  const loaded = await loadSession(session, context, {
    ...progress,
    observe: (event, stamp) => search.observe(event, stamp),
    restart: () => search.restart(),
  });
  return { loaded, hits: search.ranked((stamp) => !wasUndone(loaded.record.undone, stamp)) };
}
