// Which checks still say something about the code as it is now.
import { coverageTest, ranOnOtherCode } from '../record/checks.ts';
import type { EntryOf } from '../record/entry.ts';
import { coverageOf } from '../shell/checks/coverage.ts';
import { lastOfEach } from '../text/groups.ts';
import { pathWithin, resolvePath } from '../text/paths.ts';
import type { Situation } from './situation.ts';

const MOST_CHECKS = 6;

const PROSE = /\.(?:mdx?|txt|rst|adoc)$/i;

type Check = EntryOf<'check'>;

export interface CheckState extends Check {
  /** The project's files that changed after it ran, code first. */
  changedSince: string[];
  /** Files and folders that changed at a time that cannot be told, which may be after it ran. */
  perhapsChanged: string[];
  /** It is the newest check of its kind, or a failure that no wider one includes. */
  leading: boolean;
}

interface Change {
  path: string;
  at: number;
  /** If not, `at` is only the latest that it can have been. */
  sure: boolean;
  /** For a check after `from` and before `until` it is no change, since the file has the same text again. */
  alike?: { from: number; until: number };
}

/** Scripts and people edit too, so the disk and git are asked as well as the transcript. The latest comes first. */
function changesOf({ state, modifiedAt, removed, alike, documents }: Situation): Change[] {
  const changes = new Map<string, Change>();
  for (const [path, at] of modifiedAt ?? []) changes.set(path, { path, at, sure: true });
  const deleted: string[] = [];
  for (const { path, change, changedAt = 0, undone, version } of state.files.values()) {
    const onDisk = modifiedAt?.get(path) ?? 0;
    const [onRecord, until] = [Math.max(change ? changedAt : 0, undone?.at ?? 0), alike?.get(path)];
    const same = until && version ? { from: Math.max(onRecord, version.at), until } : undefined;
    changes.set(path, { path, at: Math.max(onRecord, onDisk), sure: true, alike: same });
    if (change === 'deleted') deleted.push(path);
  }
  for (const [path, { by, sure }] of removed ?? []) {
    const isOnRecord = deleted.some((own) => pathWithin(own, `${path}/`) !== undefined);
    if (!isOnRecord) changes.set(path, { path, at: by, sure });
  }
  // Ticking a box is no reason to run the tests again.
  for (const { path, plan } of documents) if (plan) changes.delete(path);
  // What these threw away may be a file that nothing else names.
  const discarded = state.discards.flatMap(({ targets, at }) =>
    targets.filter((path) => !changes.has(path)).map((path) => ({ path, at, sure: false })),
  );
  const latest = [...changes.values(), ...discarded].sort((a, b) => b.at - a.at);
  return [...latest.filter(({ path }) => !PROSE.test(path)), ...latest.filter(({ path }) => PROSE.test(path))];
}

/** A scratch test that the session made and deleted is no change to the project, but it is one to a run that named it. */
function deletedTargets({ files }: Situation['state'], { command, folder, at }: Check): string[] {
  return coverageOf(command)
    .targets.map((target) => resolvePath(folder, target))
    .filter((path) => !files.get(path)?.change && (files.get(path)?.changedAt ?? 0) > at);
}

/** Those in the check's work tree, on anything of which it may depend. */
function changesAfter(
  { root, formerRoot = root, state }: Situation,
  changes: Change[],
  check: Check,
): Pick<CheckState, 'changedSince' | 'perhapsChanged'> {
  const { folder, at, startedAt = at, laterEdits = [] } = check;
  const tree = [formerRoot, root].find((own) => pathWithin(own, `${folder}/`) !== undefined) ?? folder;
  const isInTree = (path: string): boolean => !ranOnOtherCode(check) && pathWithin(tree, `${path}/`) !== undefined;
  const later = changes.filter(({ path, at: changedAt, alike }) => {
    if (changedAt <= startedAt || !isInTree(path) || (alike && alike.from <= at && at < alike.until)) return false;
    const file = state.files.get(path);
    // An edit that was made and undone since has left the file as it was.
    if (file?.undone && (file.firstChangedAt ?? 0) > at && file.undone.how !== 'on another branch') return false;
    // A write on record came before the check, unless it is in `laterEdits`.
    return changedAt > at || changedAt > (file?.changedAt ?? 0);
  });
  const isSure = (change: Change): boolean => change.sure && change.at > at;
  const named = [...laterEdits, ...deletedTargets(state, check)];
  const pathsOf = (some: Change[]): string[] => some.map(({ path }) => path);
  return {
    changedSince: [...new Set([...pathsOf(later.filter(isSure)), ...named.filter(isInTree)])],
    perhapsChanged: [...new Set(pathsOf(later.filter((change) => !isSure(change))))],
  };
}

export function isStale({
  changedSince,
  perhapsChanged,
}: Pick<CheckState, 'changedSince' | 'perhapsChanged'>): boolean {
  return changedSince.length + perhapsChanged.length > 0;
}

/** The checks that still say something, oldest first: the last of each kind, failures that stand, and then the rest. */
export function currentChecks(situation: Situation): CheckState[] {
  const changes = changesOf(situation);
  const { checks } = situation.state;
  const own = checks.filter((check) => !ranOnOtherCode(check));
  const failures = own.filter(({ outcome }) => outcome === 'failed');
  const covers = coverageTest();
  const widest = failures.filter((one) => !failures.some((other) => covers(other, one) && !covers(one, other)));
  const leaders = new Set([...widest, ...lastOfEach(own, ({ check }) => check)]);
  const lastPass = new Map(own.flatMap(({ check, outcome, at }) => (outcome === 'ok' ? [[check, at]] : [])));
  const rankOf = (check: Check): number => (leaders.has(check) ? 2 : check.outcome === 'failed' ? 1 : 0);
  const best = new Map<Check, CheckState>();
  for (const check of checks.toSorted((a, b) => rankOf(a) - rankOf(b)).reverse()) {
    if (best.size === MOST_CHECKS) break;
    const state = { ...check, ...changesAfter(situation, changes, check), leading: leaders.has(check) };
    // Once files have changed and a check of the same kind has passed, only a failure of this code tells anything more.
    const isOutdated = check.at < (lastPass.get(check.check) ?? 0) && (ranOnOtherCode(check) || isStale(state));
    if (!isOutdated || failures.includes(check)) best.set(check, state);
  }
  return checks.flatMap((check) => best.get(check) ?? []);
}
