import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { hashOf } from '../text/hash.ts';
import { pathWithin, resolvePath } from '../text/paths.ts';
import { fileStats } from './files.ts';
import { realPathOf } from './real-path.ts';

export interface Project {
  /** The same for every work tree of one repository. */
  id: string;
  /** The real path of this work tree. */
  root: string;
  /** The real path of the repository's main work tree. */
  mainRoot: string;
  /** Of a session's project: the earlier paths of its work tree, oldest first, and when each was found to be left. */
  moves?: { from: string; at: number }[];
  /** The same for the main work tree, if the session's is a linked one. */
  mainMoves?: Project['moves'];
}

export function projectAt(folder: string): Project {
  const root = rootAt(folder);
  const mainRoot = mainRootOf(root);
  return { id: hashOf(mainRoot), root, mainRoot };
}

/** A home folder is often a repository of dotfiles, which does not make all below it one project. */
function nearestWith(marker: string, start: string): string | undefined {
  const home = realPathOf(homedir());
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, marker))) return folder;
    if (folder === dirname(folder) || dirname(folder) === home) return undefined;
  }
}

/** A linked work tree's `.git` is a file that points into the main one's `worktrees` folder. */
export function mainRootOf(root: string): string {
  const marker = join(root, '.git');
  if (!fileStats(marker)) return root;
  const main = /^gitdir: (.+?)(?:[\\/]\.git)?[\\/]worktrees[\\/][^\\/]+$/.exec(
    readFileSync(marker, 'utf8').trim(),
  )?.[1];
  return main ? realPathOf(resolve(root, main)) : root;
}

/** The real path of a folder's repository, else of the nearest folder with a `.dogear.json`, else of the folder itself. */
export function rootAt(folder: string): string {
  const real = realPathOf(folder);
  return (existsSync(real) && (nearestWith('.git', real) ?? nearestWith('.dogear.json', real))) || real;
}

/**
 * The project's work tree that holds `folder`, spelled as `folder` is, since a transcript's paths may lead through
 * a link. For a folder outside the project, the work tree in which the session began.
 */
export function workTreeOf(project: Project, folder: string | undefined): string {
  const here = folder === undefined ? undefined : projectAt(folder);
  if (!folder || !here) return project.root;
  const root = here.id === project.id ? here.root : project.root;
  const [real, spelled] = [realPathOf(folder), resolvePath('', folder)];
  if (real === root) return spelled;
  const below = pathWithin(root, real);
  return below && spelled.endsWith(`/${below}`) ? spelled.slice(0, -below.length - 1) : root;
}
