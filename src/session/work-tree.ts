// Which work tree a session belongs to, for commands, handoffs and the pointer alike.

import { projectAt } from '../disk/project.ts';
import type { Session } from './session.ts';

/** The linked work tree that it has entered, or else the one in which it began. A hook knows its `folder`. */
export function currentTreeOf(
  { host, transcript, project }: Session,
  folder = transcript && host.hooks.currentFolder?.(transcript),
): string {
  const entered = folder ? projectAt(folder) : undefined;
  return entered?.id === project.id && entered.root !== project.mainRoot ? entered.root : project.root;
}
