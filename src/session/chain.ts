// A chain is the sessions that one piece of work has passed through, by handoffs.

import type { Context } from '../context.ts';
import type { Session } from './session.ts';
import { keyOf, sessionOfLabel } from './session.ts';

/** The sessions whose work this one continues, oldest first, and then the session itself. */
export function chainOf(session: Session, { store }: Pick<Context, 'store'>): Session[] {
  const project = store.project(session.project.id);
  const chain = [session];
  for (let link = project.linkTo(keyOf(session)); link; ) {
    const giver = sessionOfLabel(link.from, store);
    if (!giver || chain.some((later) => keyOf(later) === keyOf(giver))) break;
    chain.unshift(giver);
    link = project.linkTo(keyOf(giver));
  }
  return chain;
}
