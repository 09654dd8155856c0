// Which runs of checks still say something, by the transcript alone.
import { coverageOf, covers } from '../shell/checks/coverage.ts';
import { lastOfEach, remembering } from '../text/groups.ts';
import { pathWithin } from '../text/paths.ts';
import { branchLeft, visitsOfChecks } from './branches.ts';
import type { Entry, EntryOf } from './entry.ts';
import { overlap } from './folders.ts';

type Check = EntryOf<'check'>;

interface Stash {
  folder: string;
  at: number;
  broughtBack: boolean;
  editedSince: boolean;
}

interface Loan {
  paths: string[];
  putBack: boolean;
}

/** It says nothing of the work as it stands. */
export function ranOnOtherCode({
  stashed,
  swapped,
  otherBranch,
}: Pick<Check, 'stashed' | 'swapped' | 'otherBranch'>): boolean {
  return stashed === true || swapped === true || otherBranch !== undefined;
}

/** The checks that ran while an earlier call's stash was out. `broughtBack` says that the stash has since returned. */
export function runsUnderStash(timeline: Entry[]): Map<Entry, Stash> {
  const runs = new Map<Entry, Stash>();
  const open: Stash[] = [];
  const latestAt = (folder: string): number => open.findLastIndex((stash) => overlap(stash.folder, folder));
  for (const entry of timeline) {
    if (entry.kind === 'undo' && entry.how === 'stash')
      open.push({ folder: entry.folder, at: entry.at, broughtBack: false, editedSince: false });
    if (open.length === 0) continue;
    if (entry.kind === 'write') {
      for (const stash of open) stash.editedSince ||= overlap(stash.folder, entry.path);
    } else if (entry.kind === 'check' && entry.stashed === undefined) {
      const stash = open[latestAt(entry.folder)];
      if (stash) runs.set(entry, stash);
    } else if (entry.kind === 'undo' && entry.how === 'unstash' && latestAt(entry.folder) >= 0) {
      for (const stash of open.splice(latestAt(entry.folder), 1)) stash.broughtBack = true;
    }
  }
  return runs;
}

/** The checks that ran after an earlier call took files from another commit. `putBack` says that they went again unused. */
export function runsOnBorrowedFiles(timeline: Entry[]): Map<Entry, Loan> {
  const runs = new Map<Entry, Loan>();
  let open: Loan | undefined;
  for (const entry of timeline) {
    if (entry.kind === 'undo' && entry.how === 'restore') {
      const isIn = (path: string): boolean => entry.targets.some((own) => pathWithin(own, `${path}/`) !== undefined);
      if (open?.paths.every(isIn)) [open.putBack, open] = [true, undefined];
      else if (entry.borrowed && entry.targets.length) open = { paths: entry.targets, putBack: false };
    } else if (
      entry.kind === 'action' ||
      (entry.kind === 'write' && open?.paths.some((path) => overlap(path, entry.path)))
    ) {
      open = undefined;
    } else if (
      open &&
      entry.kind === 'check' &&
      entry.swapped === undefined &&
      open.paths.some((path) => overlap(path, entry.folder))
    ) {
      runs.set(entry, open);
    }
  }
  return runs;
}

/** Marks the checks that ran on other code. Once the work has gone on without a stash, the code is what is left. */
function withOtherCode(timeline: Entry[]): Entry[] {
  const [stashes, loans, visits] = [runsUnderStash(timeline), runsOnBorrowedFiles(timeline), visitsOfChecks(timeline)];
  return timeline.map((entry) => {
    if (entry.kind !== 'check') return entry;
    const [stash, visit] = [stashes.get(entry), visits.get(entry)];
    const otherBranch = visit && branchLeft(visit);
    const check = otherBranch ? { ...entry, otherBranch } : entry;
    if (loans.get(entry)?.putBack) return { ...check, swapped: true };
    if (stash?.broughtBack) return { ...check, stashed: true };
    return stash && !stash.editedSince ? { ...check, stashed: true, stashedSince: stash.at } : check;
  });
}

/** The pass was seen through a filter that would have hidden the failure too. */
function isBlindTo({ seenThrough }: Check, { hiddenBy }: Check): boolean {
  return seenThrough !== undefined && hiddenBy?.includes(seenThrough) === true;
}

/** The timeline with what other entries say of each check: whose code it ran on, and whether its pass proves anything. */
export function withJudgedChecks(timeline: Entry[]): Entry[] {
  const isCovering = coverageTest();
  const hidden = new Map<string, Check>();
  return withOtherCode(timeline).map((entry) => {
    if (entry.kind !== 'check') return entry;
    if (entry.hiddenBy) hidden.set(keyOf(entry), entry);
    else if (entry.outcome === 'failed') hidden.delete(keyOf(entry));
    if (entry.outcome !== 'ok') return entry;
    const covered = [...hidden].filter(([, failure]) => isCovering(entry, failure));
    if (covered.some(([, failure]) => isBlindTo(entry, failure))) return { ...entry, outcome: 'unknown' };
    for (const [key] of covered) hidden.delete(key);
    return entry;
  });
}

/** A test of whether the first run takes in all that the second ran. It reads each command once. */
export function coverageTest(): (wide: Check, narrow: Check) => boolean {
  const of = remembering(coverageOf);
  return (wide, narrow) =>
    wide.check === narrow.check &&
    wide.folder === narrow.folder &&
    wide.computedFolder === narrow.computedFolder &&
    wide.otherBranch === narrow.otherBranch &&
    (!wide.stashed || narrow.stashed === true) &&
    (!wide.swapped || narrow.swapped === true) &&
    covers(of(wide.command), of(narrow.command));
}

/** A run on the code as it was found is kept beside later ones, to which it gives their meaning. */
function keyOf({
  folder,
  computedFolder,
  otherBranch,
  command,
  stashed,
  swapped,
  unstarted,
  beforeEdits,
}: Check): string {
  return [
    folder,
    computedFolder,
    otherBranch,
    command,
    stashed === true,
    swapped === true,
    unstarted,
    beforeEdits === true,
  ].join('\n');
}

/**
 * The latest run of each check, oldest first. A failure stays until the same check fails again, or a pass covers it.
 * A run that could not start stays only until another of its kind has.
 */
export function standingChecks(checks: Check[]): Check[] {
  const latest = new Set(lastOfEach(checks, keyOf));
  const isCovering = coverageTest();
  const passes = lastOfEach(
    checks.filter(({ outcome }) => outcome === 'ok'),
    (pass) => `${keyOf(pass)}\n${pass.seenThrough}`,
  );
  const places = new Map(checks.map((check, index) => [check, index]));
  const lastStarted = new Map(checks.flatMap(({ check, unstarted }, index) => (unstarted ? [] : [[check, index]])));
  // A filter often hides the banner, which another run of the script has shown.
  const scripts = new Map(checks.flatMap((check) => (check.script ? [[keyOf(check), check.script]] : [])));
  const spelledOut = new Map(
    checks.flatMap((check) => {
      const command = scripts.get(keyOf(check));
      return command ? [[check, { ...check, command }]] : [];
    }),
  );
  const takesIn = (pass: Check, failure: Check): boolean => {
    const [wide = pass, narrow = failure] = [spelledOut.get(pass), spelledOut.get(failure)];
    return (
      isCovering(pass, failure) ||
      (wide !== pass && isCovering(wide, failure)) ||
      (narrow !== failure && isCovering(wide, narrow))
    );
  };
  const isCleared = (failure: Check): boolean =>
    (failure.unstarted && (lastStarted.get(failure.check) ?? 0) > (places.get(failure) ?? 0)) ||
    passes.some(
      (pass) =>
        (places.get(pass) ?? 0) > (places.get(failure) ?? 0) && takesIn(pass, failure) && !isBlindTo(pass, failure),
    );
  const failed = checks.filter(({ outcome }) => outcome === 'failed');
  const failures = new Set(lastOfEach(failed, keyOf).filter((failure) => !isCleared(failure)));
  return checks.filter((check) => (check.outcome === 'failed' ? failures : latest).has(check));
}
