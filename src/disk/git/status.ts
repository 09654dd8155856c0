import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { GitState } from '../../progress/situation.ts';
import type { Deadline } from '../../runtime/deadline.ts';
import { pathWithin, resolvePath } from '../../text/paths.ts';
import { fileStats, readText } from '../files.ts';
import { Git } from './run.ts';

/** Each takes a call of its own. */
const MOST_SUBMODULES = 4;
const STATUS =
  'status --porcelain=v2 --branch -z --no-ahead-behind --no-renames --untracked-files=all --ignored=matching'.split(
    ' ',
  );

const OPERATIONS = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply/applying', 'git am'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
  ['BISECT_LOG', 'bisect'],
] as const;

/** How many fields come before the path in each kind of line. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1, '!': 1 };

export interface GitStatus extends Omit<GitState, 'upstream'> {
  /** The remote-tracking branch that this one follows, if the repository has it. */
  upstream?: string;
  /** Files, and folders with a slash at the end. */
  ignored: string[];
}

function pathsIn(lines: string[], kinds: string, root: string): string[] {
  return lines
    .filter((line) => line && kinds.includes(line.charAt(0)))
    .map((line) => `${root}/${line.split(' ').slice(FIELDS_BEFORE_PATH[line.charAt(0)]).join(' ')}`);
}

/** Those that are checked out, with theirs. */
function submodulesOf(root: string): string[] {
  const file = join(root, '.gitmodules');
  const listed = (fileStats(file) && readText(file)) ?? '';
  return [...listed.matchAll(/^\s*path\s*=\s*"?(.*?)"?\s*$/gm)]
    .map(([, path = '']) => resolvePath(root, path))
    .filter((folder) => pathWithin(root, folder) && existsSync(join(folder, '.git')))
    .flatMap((folder) => [folder, ...submodulesOf(folder)]);
}

/** `edited` says which submodules to look into first. */
export async function gitStatus(git: Git, edited: string[], deadline: Deadline): Promise<GitStatus> {
  const { folder: root, folders } = git;
  const isEdited = (folder: string): number => Number(edited.some((path) => pathWithin(folder, path)));
  const submodules = submodulesOf(root).sort((a, b) => isEdited(b) - isEdited(a));
  const inSubmodule = async (folder: string): Promise<string[]> =>
    pathsIn((await new Git(folder, deadline).ask(STATUS)).split('\0'), '1u?', folder);
  const [output, inner] = await Promise.all([
    git.ask(STATUS),
    Promise.allSettled(submodules.slice(0, MOST_SUBMODULES).map(inSubmodule)),
  ]);
  const answered = inner.filter((answer) => answer.status === 'fulfilled').map(({ value }) => value);
  const lines = output.split('\0');
  const header = (name: string): string | undefined => {
    const value = lines.find((line) => line.startsWith(`# branch.${name} `))?.split(' ')[2];
    return value === '(initial)' || value === '(detached)' ? undefined : value;
  };
  return {
    branch: header('head'),
    head: header('oid'),
    upstream: header('ab') && header('upstream'),
    uncommitted: [...pathsIn(lines, '1u?', root), ...answered.flat()],
    ignored: pathsIn(lines, '!', root),
    operation: folders && OPERATIONS.find(([name]) => existsSync(join(folders.own, name)))?.[1],
    submodulesUnchecked: submodules.length - answered.length || undefined,
    unfiltered: Boolean((await git.filtersOff)?.length) || undefined,
  };
}
