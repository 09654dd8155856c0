import type { EntryOf } from '../record/entry.ts';
import { nameOf, pathWithin } from '../text/paths.ts';
import { listSome } from '../text/phrases.ts';
import { type Piece, type Section, WORTH } from './fit.ts';
import { code, pathOf, quoted, timeOf } from './notation.ts';
import type { Situation } from './situation.ts';

const MOST_CHECKS = 6;
const PROSE = /\.(?:mdx?|txt|rst|adoc)$/i;

export interface CheckState extends EntryOf<'check'> {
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

/** The latest run of each check, oldest first. */
export function checkStates(situation: Situation): CheckState[] {
  const times = changeTimes(situation);
  const { checks } = situation.state;
  const { root, formerRoot = root } = situation;
  return checks.map((check) => {
    // A check in a subfolder may depend on anything in its work tree.
    const tree =
      [formerRoot, root].find((folder) => pathWithin(folder, `${check.folder}/`) !== undefined) ?? check.folder;
    return {
      ...check,
      changedSince: times.filter(([path, at]) => at > check.at && pathWithin(tree, path)).map(([path]) => path),
      leading: checks.findLast((other) => other.check === check.check) === check,
    };
  });
}

/** The checks that still say something, oldest first: the last of each kind, failures that stand, and then the rest. */
export function tellingChecks(situation: Situation): CheckState[] {
  const checks = checkStates(situation);
  // Once files have changed and a check of the same kind has passed, an older run tells nothing more.
  const standing = checks.filter(
    (check, index) =>
      check.changedSince.length === 0 ||
      !checks.slice(index + 1).some((later) => later.check === check.check && later.outcome === 'ok'),
  );
  const rankOf = ({ leading, outcome }: CheckState): number => (leading ? 2 : outcome === 'failed' ? 1 : 0);
  const best = new Set(standing.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(-MOST_CHECKS));
  return standing.filter((check) => best.has(check));
}

export function describeCheck(situation: Situation, check: CheckState, withDetail = true): string {
  const where = check.folder === situation.root ? '' : ` in ${pathOf(situation, check.folder)}`;
  const time = timeOf(situation, check.at);
  const ending = {
    ok: `passed at ${time}`,
    failed: `failed at ${time}${withDetail && check.detail ? `: ${quoted(check.detail, 140)}` : ''}`,
    unknown: check.cutShort ? `was interrupted at ${time}` : `ran at ${time}, outcome unknown`,
  }[check.outcome];
  const names = [...new Set(check.changedSince.map((path) => nameOf(pathOf(situation, path))))];
  const stale = names.length
    ? `${check.outcome === 'ok' ? ', but' : ';'} ${listSome(names, 2)} changed after that`
    : '';
  return `${code(check.command)}${where} ${ending}${stale}`;
}

export function checkSection(situation: Situation): Section {
  const running = new Set(situation.state.running.map(({ callId }) => callId));
  const pieces = tellingChecks(situation)
    .filter(({ callId }) => !running.has(callId))
    .map((check): Piece => {
      const fresh = check.changedSince.length === 0;
      const failing = check.outcome === 'failed' && (check.leading || fresh);
      const worth = failing ? WORTH.open : check.leading ? WORTH.done + 1 : fresh ? WORTH.spare : WORTH.spare - 10;
      return {
        forms: [
          { text: `- ${describeCheck(situation, check, false)}`, worth },
          { text: `- ${describeCheck(situation, check)}`, worth: worth - 1 },
        ],
      };
    });
  return { heading: 'Checks:', pieces };
}
