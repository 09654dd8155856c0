// The work that an ended session has left for a later one, as its last hook stored it.

import type { Context } from '../context.ts';
import { keyOfLabel } from '../store/layout.ts';
import type { LeftOff } from '../store/schemas.ts';
import { presenceOf } from './ending.ts';
import type { Session } from './session.ts';
import { sessionWithKey, storeOf } from './session.ts';

export const POINTER_MS = 7 * 86_400_000;

interface LeftWork {
  session: Session;
  work: LeftOff;
  /** It was left for a handoff that nobody took in time. */
  expired: boolean;
}

function leftBy(key: string, place: string, expired: boolean, context: Context): LeftWork | undefined {
  const { store, clock } = context;
  const found = sessionWithKey(key, store);
  if (!found) return undefined;
  const { session, modifiedAt } = found;
  const { closing } = presenceOf(session, modifiedAt, context);
  const work = closing?.leftOff ?? (expired ? closing?.finished : undefined);
  if (!work || closing?.place !== place || (!expired && work.at <= clock.now() - POINTER_MS)) return undefined;
  const isGone = storeOf(session, context).isForgotten(work.at) || store.project(session.project.id).wasTakenOver(key);
  return isGone ? undefined : { session, work, expired };
}

/** That of an expired handoff, unless other work has followed. Else what the last session at `place` left unfinished. */
export function standingWork(tree: string, place: string, context: Context): LeftWork | undefined {
  const project = context.store.project(context.project.id);
  const last = project.lastSessionAt(place).read();
  const handoff = project.expiredHandoff(tree);
  const giver = handoff && keyOfLabel(handoff.from);
  const isLatest = handoff && (!last || last.key === giver || last.at <= handoff.at);
  return (
    (giver && isLatest && leftBy(giver, place, true, context)) || (last && leftBy(last.key, place, false, context))
  );
}
