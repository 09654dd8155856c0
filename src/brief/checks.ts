import type { CheckState } from '../progress/checks.ts';
import { currentChecks, isStale } from '../progress/checks.ts';
import type { Situation } from '../progress/situation.ts';
import { ranOnOtherCode } from '../record/checks.ts';
import type { EntryOf } from '../record/entry.ts';
import { lacksTool } from '../shell/outcome/decisive-line.ts';
import { groupBy } from '../text/groups.ts';
import { nameOf } from '../text/paths.ts';
import { listSome } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { shortCommand } from './command-names.ts';
import { type Piece, type Section, WORTH } from './fit.ts';
import { code, pathOf, quoted, timeOf } from './notation.ts';

/** A stash leaves commits, new files and any paths that it was not given, so it is never said to hold all the work. */
export function onOtherCode({ stashed, swapped, otherBranch }: EntryOf<'check'>): string {
  if (otherBranch) return `, run on ${oneLine(otherBranch)},`;
  if (swapped) return ', run with files temporarily changed,';
  return stashed ? ', run with some or all changes stashed,' : '';
}

const LONGEST_NAME = 130;

function placeOf(situation: Situation, { folder, computedFolder }: CheckState): string {
  if (computedFolder) return ` in ${oneLine(computedFolder)}`;
  return folder === situation.root ? '' : ` in ${pathOf(situation, folder)}`;
}

function countsOf({ counts }: { counts?: string }): string {
  return counts ? ` (${counts})` : '';
}

function stalenessOf(situation: Situation, check: CheckState): string {
  const isSure = check.changedSince.length > 0;
  const paths = isSure ? check.changedSince : check.perhapsChanged;
  const known = [...paths, ...situation.state.files.keys(), ...situation.documents.map(({ path }) => path)];
  const namesakes = groupBy([...new Set(known)], nameOf);
  const labelOf = (path: string): string =>
    namesakes.get(nameOf(path))?.length === 1 ? nameOf(path) : pathOf(situation, path);
  const names = [...new Set(paths.map((path) => (path === situation.root ? 'files' : labelOf(path))))];
  return names.length
    ? `${check.outcome === 'ok' ? ', but' : ';'} ${oneLine(listSome(names, 2))} ${isSure ? 'changed' : 'may have changed'} after that`
    : '';
}

/** That a check failed before does not show that it failed for the same reason, so the earlier error is given. */
function baselineOf(situation: Situation, { baseline, detail }: CheckState): string {
  if (!baseline) return '';
  const when = baseline.stashed ? 'with some or all changes stashed' : 'before the first edit on record';
  const error = !baseline.detail
    ? ''
    : baseline.detail === detail
      ? ', with the same first error'
      : `: ${quoted(baseline.detail, 100)}`;
  return `. It also failed at ${timeOf(situation, baseline.at)}${countsOf(baseline)}, ${when}${error}`;
}

export function describeCheck(
  situation: Situation,
  check: CheckState,
  withDetail = true,
  name = check.command,
): string {
  const subject = `${code(name, LONGEST_NAME)}${placeOf(situation, check)}${onOtherCode(check)}`;
  const { laterPass, rerunAt } = check;
  const error = check.detail && (withDetail || lacksTool(check.detail)) ? `: ${quoted(check.detail, 140)}` : '';
  if (check.unstarted)
    return `${subject} could not start at ${timeOf(situation, check.at)}${error}${stalenessOf(situation, check)}`;
  const rerun = rerunAt ? `; it ran again at ${timeOf(situation, rerunAt)}, outcome unknown` : '';
  // With its old error, such a failure reads as a problem of today's code.
  if (laterPass)
    return `${subject} failed on older code at ${timeOf(situation, check.at)}${rerun || ', and was not rerun in that form'}. After later edits, ${code(shortCommand(laterPass.command, []), LONGEST_NAME)} passed`;
  const time = `${timeOf(situation, check.at)}${countsOf(check)}`;
  const early = check.beforeEdits && isStale(check) ? ', before the first edit on record' : '';
  const ending = {
    ok: `passed at ${time}`,
    failed: `failed at ${time}${early}${error}`,
    unknown: check.cutShort ? `was interrupted at ${time}` : `ran at ${time}, outcome unknown`,
  }[check.outcome];
  const baseline = withDetail ? baselineOf(situation, check) : '';
  return `${subject} ${ending}${stalenessOf(situation, check)}${rerun}${baseline}`;
}

function describePasses(situation: Situation, passes: CheckState[], names: string[], last: CheckState): string {
  const listed = passes.map((check, index) => `${code(names[index] ?? '', LONGEST_NAME)}${countsOf(check)}`);
  const [from, until] = [timeOf(situation, passes[0]?.at ?? 0), timeOf(situation, last.at)];
  const when = from === until ? `at ${until}` : `between ${from} and ${until}`;
  return `${listed.slice(0, -1).join(', ')} and ${listed.at(-1)} passed${placeOf(situation, last)} ${when}${stalenessOf(situation, last)}`;
}

function worthOf(check: CheckState, all: CheckState[]): number {
  const fresh = !isStale(check);
  if (check.unstarted) return WORTH.detail;
  if (check.outcome === 'failed') return !ranOnOtherCode(check) && (check.leading || fresh) ? WORTH.open : WORTH.detail;
  // Tests that have passed since have built the code as well.
  const isOvertaken =
    check.check === 'build' &&
    !fresh &&
    all.some((other) => other.check === 'test' && other.outcome === 'ok' && other.at > check.at);
  if (check.leading && !isOvertaken) return WORTH.done + 1;
  return check.outcome === 'ok' && !ranOnOtherCode(check) && !isOvertaken ? WORTH.detail : WORTH.spare - 10;
}

/** The numbers of a pass that still holds are left to a summary that has them. */
function withNewCounts({ summary }: Situation, check: CheckState): CheckState {
  const [lead = ''] = check.counts?.split(',') ?? [];
  const isTold = summary.says(lead) || (/^\d\d/.test(lead) && summary.names(lead.replace(/ .*/, '')));
  return check.outcome === 'ok' && !isStale(check) && isTold ? { ...check, counts: undefined } : check;
}

export function checkSection(situation: Situation): Section {
  const running = new Set(situation.state.running.map(({ callId }) => callId));
  const checks = currentChecks(situation)
    .filter(({ callId }) => !running.has(callId))
    .map((check) => withNewCounts(situation, check));
  const commands = checks.map(({ command }) => command);
  const groups = groupBy(checks, (check) =>
    check.outcome === 'ok' && !ranOnOtherCode(check)
      ? `${placeOf(situation, check)}\n${stalenessOf(situation, check)}`
      : String(checks.indexOf(check)),
  );
  const pieces = [...groups.values()].map((group): Piece => {
    const worded = (some: CheckState[], withDetail: boolean): string => {
      const names = some.map(({ command }) => shortCommand(command, commands));
      const last = some.at(-1);
      if (!last) return '';
      return `- ${some.length > 1 ? describePasses(situation, some, names, last) : describeCheck(situation, last, withDetail, names[0])}`;
    };
    const worth = Math.max(...group.map((check) => worthOf(check, checks)));
    const best = group.filter((check) => worthOf(check, checks) === worth);
    const forms = [
      { text: worded(best, false), worth, leftOut: group.length - best.length },
      { text: worded(group, true), worth: best.length < group.length ? Math.min(worth, WORTH.detail) - 1 : worth - 1 },
    ];
    return { forms, items: group.length };
  });
  return { heading: 'Checks:', pieces };
}
