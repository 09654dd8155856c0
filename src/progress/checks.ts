// Which checks still say something about the code as it is now.

import { coverageTest, ranOnOtherCode } from '../record/checks.ts';
import type { EntryOf } from '../record/entry.ts';
import { coverageOf, mayRunSameTool, runsSuiteOfTask, suiteOf } from '../shell/checks/coverage.ts';
import { lacksTool } from '../shell/outcome/decisive-line.ts';
import { groupBy, lastOfEach } from '../text/groups.ts';
import { pathWithin, resolvePath } from '../text/paths.ts';
import { isByproduct } from './scratch.ts';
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
  /** For a failure: a pass of another check of its kind since the code changed, which may or may not include it. */
  laterPass?: Check;
  /** For a failure: a run of the same check that failed without the session's changes. */
  baseline?: Check;
  /** For a failure: when the same check last ran with an unknown outcome, if that was later. */
  rerunAt?: number;
}

interface Change {
  path: string;
  at: number;
  /** When it last changed for certain, or 0. `at` is only the latest that it can have been. */
  sureAt: number;
  /** For a check after `from` and before `until` it is no change, since the file has the same text again. */
  alike?: { from: number; until: number };
}

/** Scripts and people edit too, so the disk and git are asked as well as the transcript. The latest comes first. */
function changesOf({ state, modifiedAt, removed, alike, restamped, documents }: Situation): Change[] {
  const changes = new Map<string, Change>();
  for (const [path, at] of modifiedAt ?? []) changes.set(path, { path, at, sureAt: at });
  const deleted: string[] = [];
  for (const { path, change, changedAt = 0, undone, version } of state.files.values()) {
    const onDisk = modifiedAt?.get(path) ?? 0;
    const [onRecord, until] = [Math.max(change ? changedAt : 0, undone?.at ?? 0), alike?.get(path)];
    const same = until && version ? { from: Math.max(onRecord, version.at), until } : undefined;
    const at = Math.max(onRecord, onDisk);
    changes.set(path, { path, at, sureAt: restamped?.has(path) ? onRecord : at, alike: same });
    if (change === 'deleted') deleted.push(path);
  }
  for (const [path, { by, sure }] of removed ?? []) {
    const isOnRecord = deleted.some((own) => pathWithin(own, `${path}/`) !== undefined);
    if (!isOnRecord) changes.set(path, { path, at: by, sureAt: sure ? by : 0 });
  }
  // Ticking a box is no reason to run the tests again.
  for (const { path, plan } of documents) if (plan) changes.delete(path);
  // What these threw away may be a file that nothing else names.
  const discarded = state.discards.flatMap(({ targets, at }) =>
    targets.filter((path) => !changes.has(path)).map((path) => ({ path, at, sureAt: 0 })),
  );
  const latest = [...changes.values(), ...discarded]
    .filter(({ path }) => !isByproduct(path))
    .sort((a, b) => b.at - a.at);
  return [...latest.filter(({ path }) => !PROSE.test(path)), ...latest.filter(({ path }) => PROSE.test(path))];
}

/** A scratch test that the session made and deleted is no change to the project, but it is one to a run that named it. */
function deletedTargets({ files }: Situation['state'], { command, folder, at }: Check): string[] {
  return coverageOf(command)
    .targets.map((target) => resolvePath(folder, target))
    .filter((path) => !files.get(path)?.change && (files.get(path)?.changedAt ?? 0) > at);
}

/** What follows a check in its work tree, on anything of which it may depend. */
interface Aftermath {
  /** The files that its own call went on to change, and its targets that are gone. */
  named: string[];
  includes: (change: Change) => boolean;
}

function aftermathOf({ root, formerRoot = root, state }: Situation, check: Check): Aftermath {
  const { folder, at, startedAt = at, laterEdits = [] } = check;
  const tree = [formerRoot, root].find((own) => pathWithin(own, `${folder}/`) !== undefined) ?? folder;
  const isInTree = (path: string): boolean =>
    !ranOnOtherCode(check) && (path === tree || pathWithin(tree, path) !== undefined);
  const includes = ({ path, at: changedAt, alike }: Change): boolean => {
    if (changedAt <= startedAt || !isInTree(path) || (alike && alike.from <= at && at < alike.until)) return false;
    const file = state.files.get(path);
    // An edit that was made and undone since has left the file as it was.
    if (file?.undone && (file.firstChangedAt ?? 0) > at && file.undone.how !== 'on another branch') return false;
    // A write on record came before the check, unless it is in `laterEdits`.
    return changedAt > at || changedAt > (file?.changedAt ?? 0);
  };
  return { named: [...laterEdits, ...deletedTargets(state, check)].filter(isInTree), includes };
}

function changesAfter(
  { at }: Check,
  { named, includes }: Aftermath,
  changes: Change[],
): Pick<CheckState, 'changedSince' | 'perhapsChanged'> {
  const later = changes.filter(includes);
  const pathsOf = (some: Change[]): string[] => some.map(({ path }) => path);
  return {
    changedSince: [...new Set([...pathsOf(later.filter(({ sureAt }) => sureAt > at)), ...named])],
    perhapsChanged: [...new Set(pathsOf(later.filter(({ sureAt }) => sureAt <= at)))],
  };
}

export function isStale({ changedSince, perhapsChanged }: CheckState): boolean {
  return changedSince.length + perhapsChanged.length > 0;
}

/**
 * Without the runs that a lesson tells of, and without a mark that a subagent's earlier edit disproves. Any other run that
 * could not start has no outcome.
 */
function realChecks({ state }: Situation): Check[] {
  const isSlip = ({ callId, command, outcome, unstarted }: Check): boolean =>
    outcome !== 'ok' &&
    state.learned.lessons.some(
      ({ obstacle, works, failed, variant = failed, ...lesson }) =>
        lesson.callId === callId && obstacle && (works || unstarted) && variant.endsWith(command),
    );
  const hasEditBefore = (at: number): boolean =>
    [...state.files.values()].some(({ firstChangedAt = at }) => firstChangedAt < at);
  return state.checks
    .filter((check) => !isSlip(check))
    .map((check): Check => (check.unstarted ? { ...check, outcome: 'unknown' } : check))
    .map((check) => (check.beforeEdits && hasEditBefore(check.at) ? { ...check, beforeEdits: undefined } : check));
}

/** The latest failure of a check stands for its other runs: those without the session's changes, and one with no verdict. */
function foldedIntoFailures(
  checks: Check[],
  running: Set<string>,
): (Check & Pick<CheckState, 'baseline' | 'rerunAt'>)[] {
  const keyOf = ({ folder, computedFolder, otherBranch, command }: Check): string =>
    [folder, computedFolder, otherBranch, command].join('\n');
  const isFoldable = ({ outcome, stashed, swapped, unstarted, callId }: Check): boolean =>
    !swapped && !unstarted && (outcome === 'failed' || (outcome === 'unknown' && !stashed && !running.has(callId)));
  const runs = groupBy(checks.filter(isFoldable), keyOf);
  return checks.flatMap((check) => {
    const twins = isFoldable(check) ? (runs.get(keyOf(check)) ?? []) : [];
    const latest = twins.findLast(({ outcome, stashed }) => outcome === 'failed' && !stashed);
    if (!latest) return check;
    if (check !== latest) return [];
    const baseline = twins.findLast((run) => run !== latest && (run.stashed || run.beforeEdits));
    return {
      ...check,
      baseline,
      rerunAt: twins.findLast(({ outcome, at }) => outcome === 'unknown' && at > check.at)?.at,
    };
  });
}

function isEditedBetween({ state }: Situation, earlier: Check, later: Check): boolean {
  return state.edits.some(({ at }) => at > earlier.at && at < later.at);
}

/** The latest pass on newer code. One of the failure's own suite says more than one of another. */
function nearestPass(situation: Situation, failure: Check, passes: Check[]): Check | undefined {
  const later = passes.filter(
    (pass) =>
      pass.check === failure.check &&
      mayRunSameTool(pass.command, failure.command) &&
      isEditedBetween(situation, failure, pass),
  );
  return later.findLast(({ command }) => suiteOf(command) === suiteOf(failure.command)) ?? later.at(-1);
}

/** The checks that still say something, oldest first: the last of each kind, failures that stand, and then the rest. */
export function currentChecks(situation: Situation): CheckState[] {
  const changes = changesOf(situation);
  const checks = foldedIntoFailures(
    realChecks(situation),
    new Set(situation.state.running.map(({ callId }) => callId)),
  );
  const own = checks.filter((check) => !ranOnOtherCode(check) && !check.unstarted);
  const covers = coverageTest();
  const failures = own.filter(({ outcome }) => outcome === 'failed');
  const widest = failures.filter((one) => !failures.some((other) => covers(other, one) && !covers(one, other)));
  const leaders = new Set([...widest, ...lastOfEach(own, ({ check }) => check)]);
  const passes = own.filter(({ outcome }) => outcome === 'ok');
  const lastPass = new Map(passes.map(({ check, at }) => [check, at]));
  const rankOf = (check: Check): number => (leaders.has(check) ? 2 : check.outcome === 'failed' ? 1 : 0);
  const best = new Map<Check, CheckState>();
  for (const check of checks.toSorted((a, b) => rankOf(a) - rankOf(b)).reverse()) {
    if (best.size === MOST_CHECKS) break;
    // A run with no verdict says only when the check last ran.
    const isRerun = ({ command, folder, at }: Check): boolean =>
      at > check.at && command === check.command && folder === check.folder;
    if (check.outcome === 'unknown' && (check.otherBranch || checks.some(isRerun))) continue;
    // A wider run of newer code has tried the same tests again, and its failure stands for both.
    const overtakes = (other: Check): boolean =>
      other.at > check.at && covers(other, check) && (covers(check, other) || isEditedBetween(situation, check, other));
    if (failures.includes(check) && failures.some(overtakes)) continue;
    const redoes = (pass: Check): boolean =>
      pass.at > check.at && pass.folder === check.folder && runsSuiteOfTask(pass.command, check.command);
    if (failures.includes(check) && passes.some(redoes)) continue;
    const aftermath = aftermathOf(situation, check);
    // Once files have changed and a check of the same kind has passed, only a failure of this code tells anything more.
    const isOutdated =
      check.at < (lastPass.get(check.check) ?? 0) &&
      (ranOnOtherCode(check) || aftermath.named.length > 0 || changes.some(aftermath.includes));
    // That the whole suite has not run since is news too.
    const isWider =
      check.outcome === 'ok' &&
      passes
        .filter(({ at, check: kind }) => kind === check.check && at > check.at)
        .every((pass) => covers(check, pass) && !covers(pass, check));
    if (isOutdated && !isWider && !failures.includes(check)) continue;
    // No edit mends a tool that the machine lacks.
    const laterPass =
      failures.includes(check) && !lacksTool(check.detail) ? nearestPass(situation, check, passes) : undefined;
    best.set(check, { ...check, ...changesAfter(check, aftermath, changes), leading: leaders.has(check), laterPass });
  }
  return checks.flatMap((check) => best.get(check) ?? []);
}
