// What a session has from the earlier ones of its chain. It is kept with the session, and made again only when one of
// them has changed, so a hook opens one file however long the chain is.

import type { Context } from '../context.ts';
import { createContext, foldSettingsOf } from '../context.ts';
import { bequestOf, thinned } from '../record/inheritance.ts';
import type { Inheritance, SessionRecord } from '../record/record.ts';
import { entriesOf } from '../record/state.ts';
import { Problems } from '../runtime/problems.ts';
import { keyOfLabel } from '../store/layout.ts';
import type { Link } from '../store/schemas.ts';
import { hashOf } from '../text/hash.ts';
import { giverOf } from './chain.ts';
import { requireOneSession } from './choose.ts';
import { locate } from './find.ts';
import type { LoadedSession } from './load.ts';
import { cacheKeyOf, isOutOfTime, loadAlone } from './load-alone.ts';
import { saveSessionIfPossible } from './save.ts';
import type { Session } from './session.ts';
import { keyOf, labelOf, nameOfSession, storeOf, versionOf } from './session.ts';

interface Inherited {
  inheritance?: Inheritance;
  gaps: string[];
  /** Time ran out, so another try would give more. */
  isCutShort?: boolean;
}

/** The link that a takeover makes. Undefined if the session that it names is not another of the same project. */
export async function linkOf(
  { sessionId, turn }: { sessionId: string; turn: number },
  at: number,
  heir: Session,
  context: Context,
): Promise<Link | undefined> {
  const giver = await requireOneSession({ session: sessionId }, context);
  if (giver.project.id !== heir.project.id || keyOf(giver) === keyOf(heir)) return undefined;
  return { at, from: labelOf(giver), to: labelOf(heir), turn };
}

/** A takeover from a sandbox counts at once, although only a later hook can store it. */
export async function linksOf(session: Session, { relayed }: SessionRecord, context: Context): Promise<Link[]> {
  if (session.agentId !== undefined) return [];
  const [project, key] = [context.store.project(session.project.id), keyOf(session)];
  const asked = relayed?.findLast(({ from, change }) => from === key && change.action === 'takeOver');
  if (asked?.change.action !== 'takeOver' || project.appliedChanges().has(asked.id)) return project.linksBehind(key);
  const { change, at } = asked;
  const link = await new Problems().attempt(() => linkOf(change, at, session, context));
  return project.linksBehind(key, link && !project.isCut(link) ? link : undefined);
}

/** A context for reading other sessions. It has its own problems, and their secrets do not push this one's out. */
export function contextForOthers(context: Context): Promise<Context> {
  return createContext({ ...context, secrets: new Map(), problems: new Problems() });
}

/** A stored record stands in for a transcript that the host has removed. */
function gapsOf({ session, record, newBytes, rebuilt }: LoadedSession, isLate: boolean): string[] {
  const name = `${nameOfSession(session)}, which this one continues`;
  if (isLate) return [`There was no time to read all of ${name}.`];
  return rebuilt && newBytes === 0 && record.entries.length === 0 ? [`Nothing is left of ${name}.`] : [];
}

async function readGiver(links: Link[], link: Link, whole: boolean, context: Context): Promise<Inherited> {
  const named = giverOf(link, context);
  if (!named) return { gaps: ['This session continues one of a host that this release does not know.'] };
  const giver = await loadAlone(await locate(named, context), context, { whole });
  if (!whole) await saveSessionIfPossible(giver, context);
  const isLate = !giver.isCurrent && isOutOfTime(context);
  const earlier = await inheritedBy(giver.session, links.slice(0, -1), whole, context);
  const record = { ...giver.record, inheritance: earlier.inheritance };
  const takeover = { ...link, sameHost: link.from.host === link.to.host };
  const inheritance = bequestOf(record, entriesOf(record, foldSettingsOf(context)), takeover);
  return {
    inheritance: whole ? inheritance : thinned(inheritance),
    gaps: [...earlier.gaps, ...gapsOf(giver, isLate)],
    isCutShort: isLate || earlier.isCutShort,
  };
}

/** `links` lead to `heir`. With `whole`, every transcript is read from its start, and nothing is thinned or kept. */
export async function inheritedBy(heir: Session, links: Link[], whole: boolean, context: Context): Promise<Inherited> {
  const link = links.at(-1);
  if (!link) return { gaps: [] };
  if (whole) return readGiver(links, link, whole, await contextForOthers(context));
  const versions = links.map((one) => {
    const giver = giverOf(one, context);
    return [keyOfLabel(one.from), one.at, giver && versionOf(giver)];
  });
  const key = hashOf(JSON.stringify([cacheKeyOf(heir, context), versions]));
  const file = storeOf(heir, context).inheritance;
  const kept = file.read();
  if (kept?.key === key) return kept;
  const { inheritance, gaps, isCutShort } = await readGiver(links, link, whole, await contextForOthers(context));
  if (inheritance && !isCutShort) await new Problems().attempt(() => file.write({ key, inheritance, gaps }));
  return { inheritance, gaps, isCutShort };
}
