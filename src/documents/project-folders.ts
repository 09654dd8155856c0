import { type Dirent, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { realPathInProject } from '../disk/real-path.ts';
import { resolvePath } from '../text/paths.ts';
import type { IsIgnoredFolder } from './ignored-folders.ts';

/** What one search has learnt of a project. Folders and results are relative to `root`. */
export interface Project {
  root: string;
  isIgnored: IsIgnoredFolder;
  listings: Map<string, Dirent[]>;
}

export async function glob(
  project: Project,
  folder: string,
  patterns: string[],
  deep: number,
  ignored: string[],
): Promise<string[]> {
  const { default: fastGlob } = await import('fast-glob');
  const cwd = posix.join(project.root, folder);
  // Braces can spell `..` or the name of a link, and fast-glob would start its walk there.
  const safe = fastGlob
    .generateTasks(patterns)
    .filter(({ base }) => realPathInProject(project.root, resolvePath(cwd, base)) !== undefined)
    .flatMap(({ positive }) => positive)
    .filter((pattern) => !pattern.startsWith('/') && !pattern.split('/').includes('..'));
  const paths = fastGlob.sync(safe, {
    cwd,
    deep,
    dot: true,
    ignore: ignored,
    followSymbolicLinks: false,
    // `onlyFiles` would drop links to files too.
    onlyFiles: false,
    markDirectories: true,
    suppressErrors: true,
  });
  return paths.filter((path) => !path.endsWith('/')).map((path) => posix.join(folder, path));
}

export async function mayEnter(project: Project, folder: string): Promise<boolean> {
  if (folder === '') return true;
  if (!isListed(project, folder)) return false;
  const real = realPathInProject(project.root, posix.join(project.root, folder));
  return real !== undefined && !(await project.isIgnored(real));
}

/** Answers from the listings of the folders above, so that dozens of absent places cost no system call. */
export function isListed(project: Project, path: string): boolean {
  const names = path.split('/');
  return names.every((name, depth) =>
    list(project, names.slice(0, depth).join('/')).some((entry) => entry.name === name),
  );
}

export function list({ root, listings }: Project, folder: string): Dirent[] {
  const entries = listings.get(folder) ?? readFolder(posix.join(root, folder));
  listings.set(folder, entries);
  return entries;
}

function readFolder(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch {
    return [];
  }
}
