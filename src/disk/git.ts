import { execFile } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { GitState } from '../progress/situation.ts';

const GIT_DEADLINE_MS = 1500;

/** What git printed, or undefined if it is missing, failed or took too long. */
export function git(root: string, args: string[]): Promise<string | undefined> {
  // No locks, so that the agent's own git never finds one; no monitor, which would start a daemon.
  const quiet = ['--no-optional-locks', '-c', 'core.fsmonitor=false'];
  const options = {
    cwd: root,
    timeout: GIT_DEADLINE_MS,
    killSignal: 'SIGKILL',
    maxBuffer: 1 << 25,
    windowsHide: true,
  } as const;
  return new Promise((done) => {
    execFile('git', [...quiet, ...args], options, (error, stdout) => done(error ? undefined : stdout));
  });
}

const OPERATIONS = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
] as const;

function operationIn(root: string): string | undefined {
  const marker = join(root, '.git');
  const gitFolder = statSync(marker).isFile()
    ? resolve(root, readFileSync(marker, 'utf8').replace('gitdir:', '').trim())
    : marker;
  return OPERATIONS.find(([name]) => existsSync(join(gitFolder, name)))?.[1];
}

/** How many fields come before the path in each kind of line of `git status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 };

/** Undefined outside a repository, and when git does not answer. */
export async function gitState(root: string): Promise<GitState | undefined> {
  if (!existsSync(join(root, '.git'))) return undefined;
  const flags = [
    '--porcelain=v2',
    '--branch',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--ignore-submodules=dirty',
  ];
  const lines = (await git(root, ['status', '--no-ahead-behind', ...flags]))?.split('\0');
  if (!lines) return undefined;
  const header = (name: string): string | undefined => {
    const value = lines.find((line) => line.startsWith(`# branch.${name} `))?.split(' ')[2];
    return value === '(initial)' || value === '(detached)' ? undefined : value;
  };
  const uncommitted = lines.flatMap((line) => {
    const skipped = FIELDS_BEFORE_PATH[line.charAt(0)];
    return skipped ? `${root}/${line.split(' ').slice(skipped).join(' ')}` : [];
  });
  return { branch: header('head'), head: header('oid')?.slice(0, 7), uncommitted, operation: operationIn(root) };
}
