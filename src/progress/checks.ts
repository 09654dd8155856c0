// Which checks still say something about the code as it is now.
import type { EntryOf } from '../record/entry.ts';
import { lastOfEach } from '../text/groups.ts';
import { pathWithin } from '../text/paths.ts';
import type { Situation } from './situation.ts';

const MOST_CHECKS = 6;

const PROSE = /\.(?:mdx?|txt|rst|adoc)$/i;

type Check = EntryOf<'check'>;

export interface CheckState extends Check {
  /** The project's files that changed after it ran, code first. */
  changedSince: string[];
  /** It is the newest check of its kind. */
  leading: boolean;
}

/** Scripts and people edit too, so the disk is asked as well as the transcript. */
function changeTimes({ state, modifiedAt, documents }: Situation): [string, number][] {
  const times = new Map(modifiedAt);
  for (const { path, change, changedAt = 0 } of state.files.values()) {
    if (change) times.set(path, Math.max(changedAt, times.get(path) ?? 0));
  }
  // Ticking a box is no reason to run the tests again.
  for (const { path, plan } of documents) if (plan) times.delete(path);
  const latest = [...times].sort((a, b) => b[1] - a[1]);
  return [...latest.filter(([path]) => !PROSE.test(path)), ...latest.filter(([path]) => PROSE.test(path))];
}

/** For a check, a test of whether a change came after it and in its work tree, on anything of which it may depend. */
function comesAfter({ root, formerRoot = root }: Situation, check: Check): (change: [string, number]) => boolean {
  const tree =
    [formerRoot, root].find((folder) => pathWithin(folder, `${check.folder}/`) !== undefined) ?? check.folder;
  return ([path, at]) => at > check.at && pathWithin(tree, path) !== undefined;
}

/** The checks that still say something, oldest first: the last of each kind, failures that stand, and then the rest. */
export function currentChecks(situation: Situation): CheckState[] {
  const times = changeTimes(situation);
  const { checks } = situation.state;
  const leaders = new Set(lastOfEach(checks, ({ check }) => check));
  const lastPass = new Map(checks.flatMap(({ check, outcome }, index) => (outcome === 'ok' ? [[check, index]] : [])));
  // Once files have changed and a check of the same kind has passed, an older run tells nothing more.
  const current = checks.filter(
    (check, index) => index >= (lastPass.get(check.check) ?? 0) || !times.some(comesAfter(situation, check)),
  );
  const rankOf = (check: Check): number => (leaders.has(check) ? 2 : check.outcome === 'failed' ? 1 : 0);
  const best = new Set(current.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(-MOST_CHECKS));
  return current
    .filter((check) => best.has(check))
    .map((check) => ({
      ...check,
      changedSince: times.filter(comesAfter(situation, check)).map(([path]) => path),
      leading: leaders.has(check),
    }));
}
