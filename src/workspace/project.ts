import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { hashOf } from '../store/hash.ts';
import { resolvePath } from '../text/paths.ts';

export interface Project {
  /** The same for every work tree of one repository. */
  id: string;
  /** The real path of this work tree. */
  root: string;
  /** The real path of the repository's main work tree. */
  mainRoot: string;
}

/** The real path, with forward slashes; the path as given if nothing is there. */
export function realPathOf(path: string): string {
  return resolvePath('', existsSync(path) ? realpathSync.native(path) : path);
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
function mainRootOf(root: string): string {
  const marker = join(root, '.git');
  if (!statSync(marker, { throwIfNoEntry: false })?.isFile()) return root;
  const main = /^gitdir: (.+?)(?:[\\/]\.git)?[\\/]worktrees[\\/][^\\/]+$/.exec(
    readFileSync(marker, 'utf8').trim(),
  )?.[1];
  return main ? realPathOf(resolve(root, main)) : root;
}

/** The project that a folder belongs to: its repository, else the nearest `.dogear.json`, else the folder itself. */
export function projectAt(folder: string): Project {
  const real = realPathOf(folder);
  const root = (existsSync(real) && (nearestWith('.git', real) ?? nearestWith('.dogear.json', real))) || real;
  const mainRoot = mainRootOf(root);
  return { id: hashOf(mainRoot), root, mainRoot };
}
