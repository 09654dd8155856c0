// When files last changed. Git names the files, and the disk gives the times: a commit alone touches none.
import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileStats } from '../disk/files.ts';
import { expandHome } from '../disk/real-path.ts';
import { SECOND } from '../progress/history.ts';
import type { Removal } from '../progress/situation.ts';
import type { FileState } from '../record/files.ts';
import type { Answers } from './ask-git.ts';
import { hasFingerprint } from './edits.ts';

const MOST_NAMED = 2000;
const MOST_COMPARED = 24;

export function addModificationTimes(times: Map<string, number>, paths: Iterable<string>): void {
  for (const path of paths) {
    const stats = !times.has(path) && fileStats(expandHome(path));
    if (stats) times.set(path, Math.floor(stats.mtimeMs));
  }
}

/** The files that git says may differ from what a check saw, each with what git knows of the time if it is gone. */
export function namedByGit({ status, history, moved }: Answers, firstCheck: number): Map<string, Removal> {
  const recent = [...history.onHead, ...history.inStash].filter(({ at }) => at + SECOND > firstCheck);
  const committed = recent.flatMap(({ files, at }) => files.map((path) => ({ path, by: at + SECOND, sure: false })));
  const named = [
    ...committed.slice(0, MOST_NAMED).reverse(),
    ...(moved?.files.slice(0, MOST_NAMED).map((path) => ({ path, by: moved.at, sure: true })) ?? []),
    ...status.uncommitted.slice(0, MOST_NAMED).map((path) => ({ path, by: Number.POSITIVE_INFINITY, sure: false })),
  ];
  return new Map(named.map(({ path, ...removal }) => [path, removal]));
}

function timeOfEntry(path: string): number | undefined {
  try {
    return Math.floor(lstatSync(path).mtimeMs);
  } catch {
    return undefined;
  }
}

/** A file that is gone has no time, but it went no later than its folder last changed. */
export function removalOf(path: string, known: Removal): Removal | undefined {
  if (timeOfEntry(path) !== undefined) return undefined;
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    const at = timeOfEntry(folder);
    if (at !== undefined) return { ...known, by: Math.min(known.by, at) };
  }
  return undefined;
}

/**
 * The files that were written again with the very text that the agent knew, as by a stash and its return. Each has the
 * time until which a check must have seen that text too: a move of HEAD may have put another in its place.
 */
export function rewrittenAlike(
  files: FileState[],
  modifiedAt: Map<string, number>,
  firstCheck: number,
  moveTimes: number[],
): Map<string, number> {
  const alike = files
    .filter(({ path, version }) => version && (modifiedAt.get(path) ?? 0) > Math.max(version.at, firstCheck))
    .slice(-MOST_COMPARED)
    .filter(({ path, version }) => version && hasFingerprint(path, version.fingerprint));
  const firstMoveAfter = (time = 0): number => Math.min(...moveTimes.filter((at) => at > time));
  return new Map(alike.map(({ path, version }) => [path, firstMoveAfter(version?.at) + SECOND]));
}
