// Apart from project.ts, whose ids need node:crypto, which the hook before each tool has no time to load.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { resolvePath } from '../text/paths.ts';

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
export function mainRootOf(root: string): string {
  const marker = join(root, '.git');
  if (!statSync(marker, { throwIfNoEntry: false })?.isFile()) return root;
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
