// Rollouts are kept as sessions/YYYY/MM/DD/rollout-<time>-<thread>[_<revert>].jsonl, or flat in archived_sessions.

import { basename, dirname, join, resolve } from 'node:path';
import { listFolder } from '../../disk/files.ts';
import { type Environment, homeOf } from '../../runtime/environment.ts';

const NAME = /^rollout-[\dT-]{19}-([\da-f-]{36})(?:_([\da-f-]{36}))?\.jsonl(?:\.zst)?$/;
const BELOW_HOME = /[\\/](?:sessions(?:[\\/]\d+){3}|archived_sessions)$/;
const DAY_MS = 86_400_000;

export interface Rollout {
  path: string;
  threadId: string;
  /** The thread's id for its first file, and a new one for each revert. Ids sort by time. */
  fileId: string;
}

export function rolloutAt(path: string): Rollout | undefined {
  const [, threadId, revertId] = NAME.exec(basename(path)) ?? [];
  return threadId ? { path, threadId, fileId: revertId ?? threadId } : undefined;
}

/** `since` is the first day wanted, as YYYYMMDD, and `date` the part of one that the path spells so far. */
function rolloutsBelow(folder: string, since: string, date = ''): Rollout[] {
  const names = new Set(listFolder(folder));
  return [...names].flatMap((name) => {
    if (/^\d+$/.test(name) && date.length < 8)
      return date + name >= since.slice(0, (date + name).length)
        ? rolloutsBelow(join(folder, name), since, date + name)
        : [];
    const hasUnpackedCopy = name.endsWith('.zst') && names.has(name.slice(0, -'.zst'.length));
    return (!hasUnpackedCopy && rolloutAt(join(folder, name))) || [];
  });
}

export function rolloutsIn(home: string, since = ''): Rollout[] {
  return ['sessions', 'archived_sessions'].flatMap((name) => rolloutsBelow(join(home, name), since));
}

/** The same folder for all rollouts that are kept together: the client's `sessions`, or one that they were copied to. */
export function shelfOf(path: string): string {
  const folder = dirname(path);
  return BELOW_HOME.test(folder) ? join(folder.replace(BELOW_HOME, ''), 'sessions') : folder;
}

/** The rollouts on a shelf that were begun no earlier than the file `id`, oldest first. */
export function rolloutsSince(id: string, shelf: string): Rollout[] {
  // An id opens with its time. Folders are named by the local date, which may be a day behind.
  const time = Number.parseInt(id.replace('-', '').slice(0, 12), 16) || 0;
  const since = new Date(Math.max(0, time - DAY_MS)).toISOString().slice(0, 10).replaceAll('-', '');
  const all = basename(shelf) === 'sessions' ? rolloutsIn(dirname(shelf), since) : rolloutsBelow(shelf, since);
  return all.filter(({ fileId }) => fileId >= id).sort((a, b) => (a.fileId < b.fileId ? -1 : 1));
}

export function configFolder(env: Environment): string {
  return resolve(env.CODEX_HOME || join(homeOf(env), '.codex'));
}
