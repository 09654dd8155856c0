// Lists or searches one session. Both read its transcript, since the stored record is thinned and holds no output.

import type { Context } from '../context.ts';
import { foldSettingsOf } from '../context.ts';
import { workTreeOf } from '../disk/project.ts';
import type { Source } from '../hosts/contract/transcripts.ts';
import type { Entry } from '../record/entry.ts';
import { wasUndone } from '../record/record.ts';
import { timelineOf } from '../record/state.ts';
import type { LoadedSession, LoadOptions } from '../session/load.ts';
import { loadAlone } from '../session/load-alone.ts';
import type { Session } from '../session/session.ts';
import { witness } from '../situation/witness.ts';
import { groupBy } from '../text/groups.ts';
import { describeEntry } from './describe.ts';
import type { Filter } from './filter.ts';
import type { Match, Query } from './search.ts';
import { Search } from './search.ts';
import { termsIn } from './terms.ts';

/** The kinds that are searched in the transcript's whole text. The others are searched in their lines of the listing. */
const PASSAGE_KINDS = new Set(['user', 'reply', 'command', 'output', 'read', 'write', 'todos', 'plan', 'compaction']);

export type Progress = Pick<LoadOptions, 'onProgress'>;

export interface LogSource {
  session: Session;
  /** Its files, if they have been listed already. */
  sources?: Source[];
  /** Lower for a session that began earlier. */
  order: number;
}

export interface Located {
  from: LogSource;
  /** What paths are shown relative to. */
  place: { root: string; home: string };
}

export interface LocatedEntry extends Located {
  entry: Entry;
}

export function searchesEntries({ kind }: Filter): boolean {
  return kind !== undefined && !PASSAGE_KINDS.has(kind);
}

/** A fork starts with copies of its parent's past, times included. They belong to the session that began first. */
export function withoutCopies<Item extends Located>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const copies = [...groupBy(items, keyOf).values()].flatMap((same) => {
    const first = same.reduce((earliest, item) => (item.from.order < earliest.from.order ? item : earliest));
    return same.filter(({ from }) => from !== first.from);
  });
  const isCopy = new Set(copies);
  return items.filter((item) => !isCopy.has(item));
}

export function withoutCopiedEntries(entries: LocatedEntry[]): LocatedEntry[] {
  // What became of a call may differ between a fork and its parent.
  return withoutCopies(entries, ({ entry }) => {
    const what = 'command' in entry ? entry.command : describeEntry({ root: '/', home: '' }, entry);
    return `${entry.at} ${entry.kind} ${what}`;
  });
}

/** Actions are never thinned, so for them the stored record spares most of the reading. */
function loadWhole(from: LogSource, { kind }: Filter, context: Context, progress: Progress): Promise<LoadedSession> {
  return loadAlone(from.session, context, { ...progress, sources: from.sources, whole: kind !== 'action' });
}

function placeOf({ session, state }: LoadedSession): Located['place'] {
  return { root: workTreeOf(session.project, state.place?.folder), home: '~' };
}

/** Git is asked what became of the actions only if one of them is wanted. */
async function entriesOf(loaded: LoadedSession, isWanted: (entry: Entry) => boolean, context: Context) {
  const { state } = loaded.state.actions.some(isWanted) ? await witness(loaded, placeOf(loaded).root, context) : loaded;
  // The state has the timeline's actions in the same order, with what became of each.
  const actions = state.actions.values();
  return timelineOf(loaded.record, foldSettingsOf(context))
    .map((entry): Entry => (entry.kind === 'compaction' ? { ...entry, summary: undefined } : entry))
    .map((entry): Entry => (entry.kind === 'action' ? (actions.next().value ?? entry) : entry))
    .filter(isWanted);
}

function passes(entry: Entry, { kind, since }: Filter): boolean {
  // Conclusions only repeat parts of other entries. A summary has an entry even if it concludes nothing.
  if (entry.kind === 'conclusions' && (!kind || entry.statements.length === 0)) return false;
  return entry.at >= since && (!kind || entry.kind === kind);
}

export async function listSession(
  from: LogSource,
  filter: Filter,
  context: Context,
  progress: Progress,
): Promise<LocatedEntry[]> {
  const loaded = await loadWhole(from, filter, context, progress);
  const place = placeOf(loaded);
  return (await entriesOf(loaded, (entry) => passes(entry, filter), context)).map((entry) => ({ entry, from, place }));
}

/** A number or a hash among the words may be what an action left behind. */
function isNamed(entry: Entry, { terms }: Query): boolean {
  return entry.kind === 'action' && termsIn(entry.receipt ?? '', terms).some(({ word }) => /\d/.test(word));
}

/** What matches, without the passages of rewound turns. */
export async function searchSession(
  from: LogSource,
  query: Query,
  context: Context,
  progress: Progress,
): Promise<(Match & Located)[]> {
  const search = new Search(query, context.redact);
  let hasPassages = false;
  const loaded = searchesEntries(query)
    ? await loadWhole(from, query, context, progress)
    : await loadAlone(from.session, context, {
        ...progress,
        sources: from.sources,
        observe(event, stamp) {
          hasPassages = true;
          search.observe(event, stamp);
        },
        restart: () => search.restart(),
      });
  search.dropIf((hit) => wasUndone(loaded.record.undone, hit));
  const place = placeOf(loaded);
  // Of a session whose transcript is gone, the entries are all that is left.
  const isWanted = (entry: Entry): boolean => passes(entry, query) && (!hasPassages || isNamed(entry, query));
  for (const entry of await entriesOf(loaded, isWanted, context)) {
    const command = entry.kind === 'action' ? entry.command : undefined;
    const callId = 'callId' in entry ? entry.callId : undefined;
    const line = describeEntry(place, entry);
    // An action is told by its outcome, and may be remembered by its command.
    const isInCommand = command && termsIn(command, query.terms).some(({ inText }) => !inText.test(line));
    search.add({ kind: entry.kind, callId, text: isInCommand ? `${line}\n${command}` : line }, entry);
  }
  return search.matches().map((match) => ({ ...match, from, place }));
}
