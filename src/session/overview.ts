// The data behind `dogear sessions`.

import type { Context } from '../context.ts';
import { createContext, withOwnProblems } from '../context.ts';
import { fileSize } from '../disk/files.ts';
import type { Project } from '../disk/project.ts';
import type { Listing, Profile } from '../store/schemas.ts';
import type { FoundSession } from './find.ts';
import { findSessions } from './find.ts';
import { listingOf, profileOf } from './listing.ts';
import type { LoadOptions } from './load.ts';
import { loadSession } from './load.ts';
import { saveSession } from './save.ts';
import { keyOf, labelOf, resumeCommandOf, storeOf } from './session.ts';

/** Only so many are likely to go on, which makes their whole records worth the room. */
const NEWEST = 10;

type Facts = Pick<Listing, 'compactions' | 'request' | 'profile'>;

export interface SessionOverview extends Partial<Profile> {
  id: string;
  host: string;
  project: string;
  transcript?: string;
  modifiedAt: number;
  live: boolean;
  compactions?: number;
  request?: string;
  /** The host's command that goes on with it. */
  resume: string;
  /** The id of the session that it took over. */
  continues?: string;
}

async function read(session: FoundSession, isNew: boolean, context: Context, options: LoadOptions): Promise<Facts> {
  // One session's secrets are nothing to the next, and hundreds of them would slow the redaction.
  const own = await createContext({ ...withOwnProblems(context), project: session.project, secrets: new Map() });
  const loaded = await loadSession(session, own, options);
  const facts = { ...listingOf(loaded), profile: await profileOf(loaded, own) };
  if (isNew) await saveSession(loaded, own);
  await own.problems.attempt(() => {
    loaded.stored.saveLabel(labelOf(session));
    loaded.stored.saveListing(facts);
  });
  return facts;
}

/**
 * The sessions of one project, each read up to date. Of every project's sessions, or where the result cannot be kept,
 * only the newest are read.
 */
export async function sessionOverviews(
  context: Context,
  project: Project | undefined,
  { onProgress }: LoadOptions,
): Promise<SessionOverview[]> {
  const rows = [...(await findSessions(context, project))].map((session, index) => {
    const listing = storeOf(session, context).listing();
    const isCurrent = listing?.profile !== undefined && listing.savedAt >= Math.floor(session.modifiedAt);
    return { session, facts: listing as Facts | undefined, isCurrent, isNew: index < NEWEST };
  });
  const readsAll = project !== undefined && !context.store.isReadOnly();
  const unread = rows.filter(({ isCurrent, isNew }) => !isCurrent && (readsAll || isNew));
  const sizeOf = ({ transcript = '' }: FoundSession): number => fileSize(transcript);
  const total = unread.reduce((sum, { session }) => sum + sizeOf(session), 0);
  let done = 0;
  for (const row of unread) {
    row.facts = await read(row.session, row.isNew, context, {
      onProgress: (bytes) => onProgress?.(done + bytes, total),
    });
    done += sizeOf(row.session);
  }
  // A secret pattern may be newer than the text.
  const masked = (text: string | undefined): string | undefined =>
    text && context.config.secretPatterns.length > 0 ? context.redact(text) : text;
  return rows.map(({ session, facts }) => ({
    id: session.id,
    host: session.host.name,
    project: session.project.root,
    transcript: session.transcript,
    modifiedAt: Math.floor(session.modifiedAt),
    live: session.isLive,
    compactions: facts?.compactions,
    ...facts?.profile,
    title: masked(facts?.profile?.title),
    firstRequest: masked(facts?.profile?.firstRequest),
    request: masked(facts?.request),
    resume: resumeCommandOf(session),
    continues: context.store.project(session.project.id).linkTo(keyOf(session))?.from.id,
  }));
}
