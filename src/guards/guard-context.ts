import type { Context } from '../context.ts';
import { mainRootOf, rootAt } from '../disk/project.ts';
import { expandHome, realPathInProject } from '../disk/real-path.ts';
import type { Session } from '../session/session.ts';
import { pathWithin } from '../text/paths.ts';

/** Where a call is about to be made. `project.root` is the work tree whose configuration applies. */
export interface GuardContext extends Context {
  session?: Session;
  /** Whether this call is the first to try `subject`. */
  isFirstTry(subject: string): boolean;
}

/** The path as the configuration's globs see it: as spelt and through links, here and in a linked work tree. */
export function projectPaths(path: string, { project: { root }, folder }: Context): string[] {
  const here = rootAt(folder);
  const roots = here !== root && mainRootOf(here) === mainRootOf(root) ? [here, root] : [root];
  const relative = roots.flatMap((tree) => [
    pathWithin(tree, expandHome(path)),
    realPathInProject(tree, expandHome(path)),
  ]);
  return [...new Set(relative.filter((name) => name !== undefined))];
}
