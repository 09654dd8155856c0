// When files last changed. Git names the files, and the disk gives the times: a commit alone touches none.
import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileStats } from '../disk/files.ts';
import { expandHome } from '../disk/real-path.ts';
import { SECOND } from '../progress/history.ts';
import type { Removal } from '../progress/situation.ts';
import { hashOfCommit } from '../progress/witnessed-actions.ts';
import type { FileState } from '../record/files.ts';
import type { SessionState } from '../record/session-state.ts';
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
 * The files whose text is not known and whose time git may have set without changing them: an uncommitted one as a stash
 * came back, or a committed one as a rebase made its commit again.
 */
export function restampedByGit(
  files: FileState[],
  { actions, unstashedAt }: Pick<SessionState, 'actions' | 'unstashedAt'>,
  { status, history, moves }: Answers,
  modifiedAt: Map<string, number>,
): string[] {
  const rewritten = files.filter(
    ({ path, version, undone, lastUndone, changedAt = 0 }) =>
      !version && !undone && !lastUndone && (modifiedAt.get(path) ?? 0) > changedAt,
  );
  if (rewritten.length === 0) return [];
  const uncommitted = new Set(status.uncommitted);
  const commits = actions.map((action) => ({ at: action.at, contents: history.find(hashOfCommit(action))?.contents }));
  const isRestamped = ({ path, changedAt = 0 }: FileState): boolean => {
    const time = modifiedAt.get(path) ?? 0;
    if (uncommitted.has(path))
      return (
        time <= unstashedAt ||
        moves.some(({ at, reason }) => /\(finish\)/.test(reason) && time >= at && time < at + 2 * SECOND)
      );
    const own = commits.find(({ at, contents }) => at >= changedAt && contents?.has(path));
    return own !== undefined && time > own.at && own.contents?.get(path)?.after === history.contentOf(path);
  };
  return rewritten.filter(isRestamped).map(({ path }) => path);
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
