// Which work trees, pull requests and issues a line deals with.

import type { JsonObject } from '../../text/json.ts';
import { nameOf, resolvePath } from '../../text/paths.ts';
import { wordSet } from '../../text/word-set.ts';
import type { CallResult, Course } from '../effects.ts';
import { outcomeOf } from '../outcome/settle.ts';
import { operandsOf, valuesOf } from '../syntax/arguments.ts';
import { gitFolderOf, gitWords } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';

export interface TreeSighting {
  folder: string;
  /** `made` says that the folder is the top of a work tree. Where git only ran, it may be any folder in one. */
  how: 'made' | 'used' | 'removed';
  /** Empty if the line may have changed it to one that cannot be told. */
  branch?: string;
}

export interface Topic {
  what: 'pull request' | 'merge request' | 'issue';
  number: string;
  repository?: string;
}

const TREE_OPTIONS = wordSet('-b -B --branch --reason --depth -o --origin --filter -c');
const BRANCH_SHOWN = /^## (?!HEAD |No commits)(\S+?)(?:\.{3}\S.*)?$|^On branch (\S+)$|^\[(\S+) [\da-f]{7,}\] /m;

function treeMadeBy(step: Step, [verb, ...args]: string[]): TreeSighting | undefined {
  const [first = '', path = '', start] = operandsOf(args, TREE_OPTIONS);
  const name = verb === 'clone' ? path || nameOf(first).replace(/\.git$/, '') : path;
  if (!name || step.unexpanded.has(name)) return undefined;
  const folder = resolvePath(gitFolderOf(step), name);
  if (verb === 'worktree' && first !== 'add')
    return /^(?:remove|move)$/.test(first) ? { folder, how: 'removed' } : undefined;
  const [branch] = valuesOf(args, '-b', '-B', '--branch');
  // Given a starting point and no new name, git may have checked out a branch, a tag or a commit.
  const implied = verb === 'worktree' && !start && args.length === 2 ? nameOf(folder) : '';
  return { folder, how: 'made', branch: branch && !step.unexpanded.has(branch) ? branch : implied };
}

function foldersRemovedBy({ program, args, folder, unexpanded, adrift }: Step): string[] {
  if (program !== 'rm' || adrift || !args.some((word) => /^-[a-z]*r|^--recursive$/i.test(word))) return [];
  return operandsOf(args)
    .filter((name) => !unexpanded.has(name))
    .map((name) => resolvePath(folder, name));
}

/** In the order of the line's steps. */
export function treesIn({ steps, settled }: Course, { output, exitCode }: CallResult): TreeSighting[] {
  const gits = steps.filter(({ program, adrift }) => program === 'git' && !adrift);
  const isOnePlace = new Set(gits.map(gitFolderOf)).size === 1;
  const worked = (step: Step): boolean => outcomeOf(settled().fates.get(step)) === 'ok';
  return steps.flatMap((step): TreeSighting | TreeSighting[] => {
    if (!gits.includes(step))
      return foldersRemovedBy(step).flatMap((folder) => (!exitCode || worked(step) ? { folder, how: 'removed' } : []));
    const words = gitWords(step.args);
    const [verb = ''] = words;
    if (valuesOf(step.args.slice(0, -words.length), '-C').some((folder) => step.unexpanded.has(folder))) return [];
    if (verb === 'worktree' || verb === 'clone') {
      const tree = treeMadeBy(step, words);
      return tree && (!exitCode || worked(step)) ? tree : [];
    }
    const folder = gitFolderOf(step);
    if (/^(?:switch|checkout)$/.test(verb) && !words.includes('--')) {
      const [name = ''] = valuesOf(words, '-b', '-B', '-c', '-C', '--orphan');
      const announced = isOnePlace ? /^Switched to .*branch '(.+)'$/m.exec(output.slice(0, 2000))?.[1] : undefined;
      return { folder, how: 'used', branch: announced ?? (worked(step) && !step.unexpanded.has(name) ? name : '') };
    }
    if (exitCode) return [];
    const showsBranch =
      isOnePlace &&
      /^(?:status|commit)$/.test(verb) &&
      !gits.some(({ args }) => /^(?:switch|checkout)$/.test(gitWords(args)[0] ?? ''));
    const branch = showsBranch ? BRANCH_SHOWN.exec(output.slice(0, 300))?.slice(1).find(Boolean) : undefined;
    return { folder, how: 'used', branch };
  });
}

const TOPICS: Record<string, Topic['what']> = {
  pr: 'pull request',
  pull: 'pull request',
  pulls: 'pull request',
  mr: 'merge request',
  issue: 'issue',
  issues: 'issue',
};

export function topicOf({ program, args, unexpanded }: Step): Topic | undefined {
  if (program !== 'gh' && program !== 'glab') return undefined;
  const [group = '', , operand = ''] = operandsOf(args, wordSet('-R --repo -L --limit -S --search'));
  const [, owner, kind = group, number = operand.replace(/^#/, '')] =
    args
      .map((word) => /^(?:\/?repos|https:\/\/[^/]+)\/([^/]+\/[^/]+)\/(pulls?|issues)\/(\d+)/.exec(word))
      .find(Boolean) ?? [];
  const what = Object.hasOwn(TOPICS, kind) && TOPICS[kind];
  if (!what || !/^\d+$/.test(number)) return undefined;
  const repository = owner ?? valuesOf(args, '-R', '--repo')[0];
  return {
    what,
    number,
    repository: repository && !unexpanded.has(repository) && !/[{$:]/.test(repository) ? repository : undefined,
  };
}

/** By the arguments of GitHub's MCP server. */
export function topicOfMcp({ owner, repo, pullNumber, pull_number, issue_number }: JsonObject): Topic | undefined {
  const number = pullNumber ?? pull_number ?? issue_number;
  if (typeof number !== 'number') return undefined;
  const repository = typeof owner === 'string' && typeof repo === 'string' ? `${owner}/${repo}` : undefined;
  return { what: number === issue_number ? 'issue' : 'pull request', number: String(number), repository };
}
