// What the project's other sessions have sent out in the last week. Each keeps a short list of that, so only those that
// have gone on since are read.

import { existsSync } from 'node:fs';
import type { Context } from '../../context.ts';
import { foldSettingsOf } from '../../context.ts';
import { withFile } from '../../disk/head-and-tail.ts';
import type { Entry } from '../../record/entry.ts';
import { entriesOf } from '../../record/state.ts';
import { Deadline } from '../../runtime/deadline.ts';
import { Problems } from '../../runtime/problems.ts';
import { findSessions } from '../../session/find.ts';
import { contextForOthers } from '../../session/inherit.ts';
import { cacheKeyOf, isOutOfTime, loadAlone } from '../../session/load-alone.ts';
import { saveSessionIfPossible } from '../../session/save.ts';
import type { Session } from '../../session/session.ts';
import { keyOf, storeOf, versionOf } from '../../session/session.ts';
import { pathWithin } from '../../text/paths.ts';

const WEEK_MS = 7 * 86_400_000;
const CHUNK_BYTES = 1 << 20;
/**
 * Sessions that show no sign of the action get only spare time: much when none has been read yet, and then a little with
 * each call. Reading stops at about half of it.
 */
const [FIRST_SPARE_MS, LATER_SPARE_MS] = [1500, 250];
/** The share of the guards' time after which there is none to spare. */
const SPARE_SHARE = 0.2;

/** The actions that are unsafe to repeat, and the places that say which branch each was on. */
function isDeed(entry: Entry): boolean {
  return entry.kind === 'place' || (entry.kind === 'action' && entry.identity !== undefined);
}

function keyOfDeeds(session: Session, context: Context): string {
  return `${cacheKeyOf(session, context)} ${storeOf(session, context).cutoff} ${versionOf(session)}`;
}

function keptDeeds(session: Session, context: Context): Entry[] | undefined {
  const kept = storeOf(session, context).deeds.read();
  return kept?.key === keyOfDeeds(session, context) ? kept.entries : undefined;
}

/** Undefined if there was no time to read the session. */
async function readDeeds(session: Session, context: Context): Promise<Entry[] | undefined> {
  const key = keyOfDeeds(session, context);
  if (isOutOfTime(context)) return undefined;
  const loaded = await loadAlone(session, context);
  await saveSessionIfPossible(loaded, context);
  if (!loaded.isCurrent && isOutOfTime(context)) return undefined;
  const entries = entriesOf(loaded.record, foldSettingsOf(context)).filter(isDeed);
  await new Problems().attempt(() => storeOf(session, context).deeds.write({ key, entries }));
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

/** What an earlier call of the same kind most likely had in it: `issue create`, `publish`, a tool's name or a host's. */
function signOf(command: string): string {
  return /^\S+ ([a-z][\w-]*(?: [a-z]+)?)(?: |$)/.exec(command)?.[1] ?? /:\/\/([\w.-]+)/.exec(command)?.[1] ?? '';
}

/** It parses nothing, which is many times quicker than reading the session. */
function mentions({ transcript = '' }: Session, signs: string[]): boolean {
  const found = withFile(transcript, (file) => {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES + Math.max(...signs.map(({ length }) => length)));
    for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) {
      const chunk = file.bytes(offset, file.size, buffer);
      if (signs.some((sign) => chunk.includes(sign))) return [true];
    }
    return [];
  });
  return found.length > 0;
}

/** Those that mention one of the `commands` or were read before come first, and of those the newest. */
export async function* deedsOfOthers(
  own: Session,
  commands: string[],
  context: Context,
): AsyncGenerator<[Session, Entry[]]> {
  const since = context.clock.now() - WEEK_MS;
  const forOthers = await contextForOthers(context);
  const recent = (session: Session, entries: Entry[]): [Session, Entry[]] => [
    session,
    outsideRemovedTree(
      entries.filter(({ kind, at }) => kind === 'place' || at >= since),
      session,
    ),
  ];
  const [signs, unlikely]: [string[], Session[]] = [commands.map(signOf), []];
  let spareMs = FIRST_SPARE_MS;
  for (const session of await findSessions(context, own.project)) {
    if (session.modifiedAt < since) break;
    if (keyOf(session) === keyOf(own)) continue;
    const kept = keptDeeds(session, context);
    if (kept) spareMs = LATER_SPARE_MS;
    if (!kept && !isOutOfTime(context) && !mentions(session, signs)) {
      unlikely.push(session);
      continue;
    }
    const entries = kept ?? (await readDeeds(session, forOthers));
    if (entries) yield recent(session, entries);
    else context.problems.add("There was no time to read all of the last week's sessions.");
  }
  const spare = { ...forOthers, deadline: new Deadline(spareMs) };
  for (const session of unlikely) {
    if (isOutOfTime(spare) || context.deadline.used > SPARE_SHARE) return;
    yield recent(session, (await readDeeds(session, spare)) ?? []);
  }
}
