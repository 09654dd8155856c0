// Which runs of checks still say something, by the transcript alone.
import { type Coverage, coverageOf, covers } from '../shell/checks/coverage.ts';
import { lastOfEach } from '../text/groups.ts';
import type { Entry, EntryOf } from './entry.ts';
import { overlap } from './folders.ts';

type Check = EntryOf<'check'>;

/** The checks that ran while an earlier call's stash was out. `broughtBack` says that the stash has since returned. */
export function runsUnderStash(timeline: Entry[]): Map<Entry, { broughtBack: boolean; editedSince: boolean }> {
  const runs: ReturnType<typeof runsUnderStash> = new Map();
  const open: { folder: string; broughtBack: boolean; editedSince: boolean }[] = [];
  const latestAt = (folder: string): number => open.findLastIndex((stash) => overlap(stash.folder, folder));
  for (const entry of timeline) {
    if (entry.kind === 'undo' && entry.how === 'stash')
      open.push({ folder: entry.folder, broughtBack: false, editedSince: false });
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

/** Marks the checks that ran on other code. Once the work has gone on without a stash, the code is what is left. */
export function withStashedRuns(timeline: Entry[]): Entry[] {
  const runs = runsUnderStash(timeline);
  if (runs.size === 0) return timeline;
  return timeline.map((entry) => {
    const stash = runs.get(entry);
    return stash && (stash.broughtBack || !stash.editedSince) ? { ...entry, stashed: true } : entry;
  });
}

/** A test of whether the first run takes in all that the second ran. It reads each command once. */
export function coverageTest(): (wide: Check, narrow: Check) => boolean {
  const known = new Map<string, Coverage>();
  const of = ({ command }: Check): Coverage => {
    const coverage = known.get(command) ?? coverageOf(command);
    known.set(command, coverage);
    return coverage;
  };
  return (wide, narrow) =>
    wide.check === narrow.check &&
    wide.folder === narrow.folder &&
    (!wide.stashed || narrow.stashed === true) &&
    covers(of(wide), of(narrow));
}

/** A run on the code as it was found is kept beside later ones, to which it gives their meaning. */
function keyOf({ folder, command, stashed, beforeEdits }: Check): string {
  return `${folder}\n${command}\n${stashed === true}\n${beforeEdits === true}`;
}

/** The latest run of each check, oldest first. A failure stays until the same check fails again, or a pass covers it. */
export function standingChecks(checks: Check[]): Check[] {
  const latest = new Set(lastOfEach(checks, keyOf));
  const verdicts = lastOfEach(
    checks.filter(({ outcome }) => outcome !== 'unknown'),
    keyOf,
  );
  const isCovering = coverageTest();
  const passes = lastOfEach(
    checks.filter(({ outcome }) => outcome === 'ok'),
    keyOf,
  );
  const places = new Map(checks.map((check, index) => [check, index]));
  const isCleared = (failure: Check): boolean =>
    passes.some((pass) => (places.get(pass) ?? 0) > (places.get(failure) ?? 0) && isCovering(pass, failure));
  const failures = new Set(verdicts.filter((check) => check.outcome === 'failed' && !isCleared(check)));
  return checks.filter((check) => (check.outcome === 'failed' ? failures : latest).has(check));
}
