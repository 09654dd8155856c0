import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileStats, listFolder, readText } from '../files.ts';
import { realPathOf } from '../real-path.ts';

export interface GitFolders {
  tree: string;
  /** Holds what belongs to this work tree alone, such as HEAD. */
  own: string;
  /** Holds what all work trees share, such as the configuration. */
  common: string;
}

/** Where git keeps the repository that holds `folder`. */
export function gitFoldersAt(folder: string): GitFolders | undefined {
  let tree = realPathOf(folder);
  for (; !existsSync(join(tree, '.git')); tree = dirname(tree)) if (tree === dirname(tree)) return undefined;
  const marker = join(tree, '.git');
  const own = resolve(tree, pointerIn(marker)?.replace(/^gitdir: /, '') ?? marker);
  return { tree, own, common: resolve(own, pointerIn(join(own, 'commondir')) ?? '.') };
}

function pointerIn(path: string): string | undefined {
  return fileStats(path) && readText(path)?.replace(/[\r\n]+$/, '');
}

/** Read from the disk, since git takes too long to start. Undefined for a detached head, and outside a repository. */
export function branchAt(folder: string): string | undefined {
  const own = gitFoldersAt(folder)?.own;
  // With the reftable format, this file names a branch that cannot exist.
  return own && /^ref: refs\/heads\/(?!\.invalid$)(.+)/.exec(pointerIn(join(own, 'HEAD')) ?? '')?.[1];
}

/** The linked work trees of the repository that holds `folder`, wherever they are. */
export function linkedTreesAt(folder: string): string[] {
  const common = gitFoldersAt(folder)?.common;
  if (!common) return [];
  return listFolder(join(common, 'worktrees')).flatMap((name) => {
    const own = join(common, 'worktrees', name);
    const marker = pointerIn(join(own, 'gitdir'));
    return marker ? realPathOf(dirname(resolve(own, marker))) : [];
  });
}
