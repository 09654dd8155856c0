// The data behind `dogear log`, for a session and the sessions that were handed over to it.

import type { Context } from '../context.ts';
import { chainOf } from '../session/chain.ts';
import type { Session } from '../session/session.ts';
import type { Filter } from './filter.ts';
import type { LocatedMatch, Results } from './rank.ts';
import { ranked } from './rank.ts';
import type { LocatedEntry, LogSource, Progress } from './read.ts';
import { listSession, searchSession, withoutCopiedEntries } from './read.ts';
import type { Query } from './search.ts';

function sourcesOfChain(session: Session, context: Context): LogSource[] {
  return chainOf(session, context).map((one, order) => ({ session: one, order }));
}

/** Everything that happened, in order. */
export async function listChain(
  session: Session,
  filter: Filter,
  context: Context,
  progress: Progress,
): Promise<LocatedEntry[]> {
  const lists: LocatedEntry[][] = [];
  for (const from of sourcesOfChain(session, context)) lists.push(await listSession(from, filter, context, progress));
  return withoutCopiedEntries(lists.flat());
}

/** The best `limit` matches. */
export async function searchChain(
  session: Session,
  query: Query,
  limit: number,
  context: Context,
  progress: Progress,
): Promise<Results> {
  const lists: LocatedMatch[][] = [];
  for (const from of sourcesOfChain(session, context)) lists.push(await searchSession(from, query, context, progress));
  const best = ranked(lists.flat(), query);
  return { matches: best.slice(0, limit), leftOut: Math.max(0, best.length - limit), unread: 0 };
}
