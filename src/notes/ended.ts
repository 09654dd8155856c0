// Which notes no agent gets any more.

import type { Context } from '../context.ts';
import { hasEnded } from '../session/ending.ts';
import { sessionWithKey } from '../session/session.ts';
import { keyOfLabel } from '../store/layout.ts';
import type { Note } from './note.ts';

/** Those of a session that has ended, as has each that continues it. */
export function notesOfEnded<Kind extends Note>(notes: Kind[], context: Context): Kind[] {
  const { store } = context;
  const project = store.project(context.project.id);
  const isOver = (key: string): boolean => {
    const found = sessionWithKey(key, store);
    // A session that has only just begun may have no transcript yet.
    return found !== undefined && hasEnded(found.session, found.modifiedAt || context.clock.now(), context);
  };
  const heirs = project.links().map(({ to }) => keyOfLabel(to));
  const continued = new Set(heirs.flatMap((key) => (isOver(key) ? [] : project.chainKeys(key))));
  return notes.filter(({ session }) => session !== undefined && !continued.has(session) && isOver(session));
}
