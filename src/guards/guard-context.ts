import type { Context } from '../context.ts';
import { linkedTreesAt } from '../disk/git/folders.ts';
import { expandHome, realPathInProject } from '../disk/real-path.ts';
import type { Session } from '../session/session.ts';
import { pathWithin } from '../text/paths.ts';

/** Where a call is about to be made. `project.root` is the work tree whose configuration applies. */
export interface GuardContext extends Context {
  session?: Session;
  /** Whether this call is the first to try `subject`. */
  isFirstTry(subject: string): boolean;
}

/**
 * The path as the configuration's globs see it: as spelt and through links, in this work tree and in whichever other of
 * the repository holds it. Work trees may be nested, so of the others only the innermost counts.
 */
export function projectPaths(path: string, { project: { root, mainRoot } }: Context): string[] {
  const trees = [root, mainRoot, ...linkedTreesAt(root)].sort((a, b) => b.length - a.length);
  const names = [pathWithin, realPathInProject].flatMap((nameIn) => {
    const nameFrom = (tree: string): string | undefined => nameIn(tree, expandHome(path));
    return [trees.map(nameFrom).find((name) => name !== undefined), nameFrom(root)];
  });
  return [...new Set(names.filter((name) => name !== undefined))];
}
