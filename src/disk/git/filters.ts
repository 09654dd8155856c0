// To compare a file, git runs its clean filter. One that a repository's own configuration defines must not run for us.
import { join } from 'node:path';
import { fileStats, readText } from '../files.ts';
import type { GitFolders } from './folders.ts';

export const LIST_FILTERS = ['config', '-z', '--show-scope', '--get-regexp', '^(filter|lfs\\.extension)\\.'];

const MAY_DEFINE = /\[\s*(?:filter|include|lfs\s*[."])/i;
/** What `git lfs install --local` writes. Without it, every large file that was touched would look changed. */
const PLAIN_LFS = /^git-lfs (?:clean -- %f|filter-process(?: --skip)?)$/;

/** Few repositories do, and reading two small files is far quicker than asking git. */
export function mayDefineFilters({ own, common }: GitFolders): boolean {
  return [join(common, 'config'), join(own, 'config.worktree')].some(
    (path) => fileStats(path) && MAY_DEFINE.test(readText(path) ?? ''),
  );
}

/** The filters to switch off, from the output of `LIST_FILTERS`. An included file has the scope of the one that names it. */
export function untrustedFilters(listing: string): string[] {
  const names = [...listing.matchAll(/([^\0]*)\0([^\n\0]*)\n?([^\0]*)\0/g)].flatMap(
    ([, scope, key = '', value = '']) => {
      if (scope !== 'local' && scope !== 'worktree') return [];
      // Git LFS runs its extensions, wherever its own filter is defined.
      if (key.startsWith('lfs.')) return 'lfs';
      const name = /^filter\.(.*)\.(?:clean|process)$/s.exec(key)?.[1];
      return name === undefined || (name === 'lfs' && PLAIN_LFS.test(value)) ? [] : name;
    },
  );
  return [...new Set(names)];
}

export function withoutFilter(name: string): string[] {
  return ['clean=', 'process=', 'required=false'].flatMap((setting) => ['-c', `filter.${name}.${setting}`]);
}
