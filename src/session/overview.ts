// The data behind `dogear sessions`.

import type { Context } from '../context.ts';
import { inProject, withOwnProblems } from '../context.ts';
import type { Project } from '../disk/project.ts';
import type { FoundSession } from './find.ts';
import { findSessions } from './find.ts';
import type { LoadOptions } from './load.ts';
import { loadSession } from './load.ts';
import { saveSession } from './save.ts';
import { storeOf } from './session.ts';

const MOST_REFRESHED = 10;

export interface SessionOverview {
  id: string;
  host: string;
  project: string;
  transcript?: string;
  modifiedAt: number;
  live: boolean;
  compactions?: number;
  request?: string;
}

/** Hooks save a request only at a compaction, and without its request one session looks like the next. */
async function refresh(session: FoundSession, context: Context, options: LoadOptions): Promise<void> {
  if ((storeOf(session, context).listing()?.savedAt ?? 0) >= session.modifiedAt) return;
  const own = await inProject(withOwnProblems(context), session.project);
  await saveSession(await loadSession(session, own, options), own);
}

/** The sessions of one project, whose newest ones are read up to date, or else those of every project. */
export async function sessionOverviews(
  context: Context,
  project: Project | undefined,
  options: LoadOptions,
): Promise<SessionOverview[]> {
  const sessions = [...(await findSessions(context, project))];
  for (const session of project ? sessions.slice(0, MOST_REFRESHED) : []) await refresh(session, context, options);
  return sessions.map((session) => {
    const listing = storeOf(session, context).listing();
    return {
      id: session.id,
      host: session.host.name,
      project: session.project.root,
      transcript: session.transcript,
      modifiedAt: Math.floor(session.modifiedAt),
      live: session.isLive,
      compactions: listing?.compactions,
      request: listing?.request,
    };
  });
}
