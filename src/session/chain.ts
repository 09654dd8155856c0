// A chain is the sessions that one piece of work has passed through, by handoffs.

import type { Context } from '../context.ts';
import { keyOfLabel } from '../store/layout.ts';
import type { Link } from '../store/schemas.ts';
import type { Session } from './session.ts';
import { keyOf, sessionOfLabel } from './session.ts';

/** The session that handed over, as the store last saw it: its host may have gone on in another file. */
export function giverOf({ from }: Link, { store }: Pick<Context, 'store'>): Session | undefined {
  return sessionOfLabel(store.label(keyOfLabel(from)) ?? from, store);
}

/**
 * The sessions whose work this one continues, oldest first, and then the session itself. A loaded session's `links`
 * also have one that is still to be relayed from a sandbox.
 */
export function chainOf(
  session: Session,
  context: Pick<Context, 'store'>,
  links = context.store.project(session.project.id).linksBehind(keyOf(session)),
): Session[] {
  return [...links.flatMap((link) => giverOf(link, context) ?? []), session];
}
