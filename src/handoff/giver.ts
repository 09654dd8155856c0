// Which session a plain `dogear handoff` hands over.

import type { Context } from '../context.ts';
import { inProject, withOwnProblems } from '../context.ts';
import type { Selection } from '../session/choose.ts';
import { isAside, requireOneSession } from '../session/choose.ts';
import { findSessions } from '../session/find.ts';
import { listingOf } from '../session/listing.ts';
import type { LoadedSession, LoadOptions } from '../session/load.ts';
import { loadSession } from '../session/load.ts';
import type { Session } from '../session/session.ts';
import { keyOf } from '../session/session.ts';
import { currentTreeOf } from '../session/work-tree.ts';

interface Giver {
  loaded: LoadedSession;
  /** In the giver's project. */
  context: Context;
  /** The session that would have been meant, had it held any work. */
  empty?: Session;
}

function holdsWork(loaded: LoadedSession): boolean {
  const { edits, actions, files, plan } = loaded.state;
  return Boolean(listingOf(loaded).request ?? plan) || edits.length + actions.length + files.size > 0;
}

/** Someone who clears first and hands over afterwards means the session that they cleared. */
export async function requireGiver(selection: Selection, here: Context, options: LoadOptions): Promise<Giver> {
  const session = await requireOneSession(selection, here);
  const context = await inProject(here, session.project);
  const loaded = await loadSession(session, context, options);
  if ((selection.session ?? selection.transcript) || holdsWork(loaded)) return { loaded, context };
  const tree = currentTreeOf(session);
  for (const other of await findSessions(context, session.project)) {
    if (keyOf(other) === keyOf(session) || other.isLive || currentTreeOf(other) !== tree || isAside(other, context))
      continue;
    const earlier = await loadSession(other, withOwnProblems(context), options);
    if (holdsWork(earlier)) return { loaded: earlier, context, empty: session };
  }
  return { loaded, context };
}
