import { homedir } from 'node:os';
import { mainRootOf, rootAt } from '../disk/project.ts';
import { realPathInProject } from '../disk/real-path.ts';
import type { Run, Session } from '../session/session.ts';
import { pathWithin, resolvePath } from '../text/paths.ts';

/** Where a call is about to be made. */
export interface Scene {
  /** The work tree whose configuration applies. */
  root: string;
  /** Where the agent is. */
  folder: string;
  run: Run;
  session?: Session;
  /** Whether this call is the first to try `subject`. */
  firstTry(subject: string): boolean;
}

export function onDisk(path: string): string {
  return path.replace(/^~(?=\/|$)/, () => resolvePath('', homedir()));
}

/** The path as the configuration's globs see it: as spelt and through links, here and in a linked work tree. */
export function projectPaths(path: string, { root, folder }: Scene): string[] {
  const here = rootAt(folder);
  const roots = here !== root && mainRootOf(here) === mainRootOf(root) ? [here, root] : [root];
  const relative = roots.flatMap((tree) => [pathWithin(tree, onDisk(path)), realPathInProject(tree, onDisk(path))]);
  return [...new Set(relative.filter((name) => name !== undefined))];
}
