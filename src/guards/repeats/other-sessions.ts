// What the project's other sessions have sent out in the last week. Each keeps a short list of that, so only those that
// have gone on since are read.

import { existsSync } from 'node:fs';
import type { Context } from '../../context.ts';
import { foldSettingsOf } from '../../context.ts';
import type { Entry } from '../../record/entry.ts';
import { entriesOf } from '../../record/state.ts';
import { Problems } from '../../runtime/problems.ts';
import { findSessions } from '../../session/find.ts';
import { contextForOthers } from '../../session/inherit.ts';
import { cacheKeyOf, isOutOfTime, loadAlone } from '../../session/load.ts';
import { saveSessionIfPossible } from '../../session/save.ts';
import type { Session } from '../../session/session.ts';
import { keyOf, storeOf, versionOf } from '../../session/session.ts';
import { pathWithin } from '../../text/paths.ts';

const WEEK_MS = 7 * 86_400_000;

/** The actions that are unsafe to repeat, and the places that say which branch each was on. */
function isDeed(entry: Entry): boolean {
  return entry.kind === 'place' || (entry.kind === 'action' && entry.identity !== undefined);
}

/** Undefined if there was no time to read the session. */
async function deedsOf(session: Session, context: Context): Promise<Entry[] | undefined> {
  const { deeds, cutoff } = storeOf(session, context);
  const key = `${cacheKeyOf(session, context)} ${cutoff} ${versionOf(session)}`;
  const kept = deeds.read();
  if (kept?.key === key) return kept.entries;
  if (isOutOfTime(context)) return undefined;
  const loaded = await loadAlone(session, context);
  await saveSessionIfPossible(loaded, context);
  if (!loaded.isCurrent && isOutOfTime(context)) return undefined;
  const entries = entriesOf(loaded.record, foldSettingsOf(context)).filter(isDeed);
  await new Problems().attempt(() => deeds.write({ key, entries }));
  return entries;
}

/** A work tree that was removed cannot be asked for its repository and its branch. */
function outsideRemovedTree(entries: Entry[], { project: { root, mainRoot } }: Session): Entry[] {
  if (existsSync(root)) return entries;
  let branch: string | undefined;
  return entries.map((entry) => {
    if (entry.kind === 'place') branch = entry.branch;
    if (entry.kind !== 'action' || !entry.identity || pathWithin(root, `${entry.identity.folder}/`) === undefined)
      return entry;
    const { name, namedBy } = entry.identity;
    const identity = {
      ...entry.identity,
      folder: mainRoot,
      name: namedBy === 'branch' ? (name ?? branch ?? '') : name,
    };
    return { ...entry, identity };
  });
}

/** The newest session comes first. */
export async function* deedsOfOthers(own: Session, context: Context): AsyncGenerator<[Session, Entry[]]> {
  const since = context.clock.now() - WEEK_MS;
  const forOthers = await contextForOthers(context);
  for (const session of await findSessions(context, own.project)) {
    if (session.modifiedAt < since) return;
    if (keyOf(session) === keyOf(own)) continue;
    const entries = await deedsOf(session, forOthers);
    if (!entries) context.problems.add("There was no time to read all of the last week's sessions.");
    const recent = entries?.filter(({ kind, at }) => kind === 'place' || at >= since) ?? [];
    yield [session, outsideRemovedTree(recent, session)];
  }
}
