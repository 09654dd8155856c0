// Which work tree a session belongs to, for commands, handoffs and the pointer alike.

import { existsSync } from 'node:fs';
import { projectAt } from '../disk/project.ts';
import { pathNow } from './moved-paths.ts';
import type { Session } from './session.ts';

/** The linked work tree that it has entered, or else the one in which it began. A hook knows its `folder`. */
export function currentTreeOf(
  { host, transcript, project }: Session,
  folder = transcript && host.hooks.currentFolder?.(transcript),
): string {
  // The transcript names the folder as it was before any move.
  const entered = folder ? projectAt(existsSync(folder) ? folder : pathNow(folder, 0, project)) : undefined;
  return entered?.id === project.id && entered.root !== project.mainRoot ? entered.root : project.root;
}
