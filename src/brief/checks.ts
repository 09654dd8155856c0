import type { CheckState } from '../progress/checks.ts';
import { currentChecks, isStale } from '../progress/checks.ts';
import type { Situation } from '../progress/situation.ts';
import { ranOnOtherCode } from '../record/checks.ts';
import type { EntryOf } from '../record/entry.ts';
import { nameOf } from '../text/paths.ts';
import { listSome } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { type Piece, type Section, WORTH } from './fit.ts';
import { code, pathOf, quoted, timeOf } from './notation.ts';

/** A stash leaves commits, new files and any paths that it was not given, so it is never said to hold all the work. */
export function onOtherCode({ stashed, otherBranch }: EntryOf<'check'>): string {
  if (otherBranch) return `, run on ${oneLine(otherBranch)},`;
  return stashed ? ', run with some or all changes stashed,' : '';
}

export function describeCheck(situation: Situation, check: CheckState, withDetail = true): string {
  const known = check.folder === situation.root ? '' : ` in ${pathOf(situation, check.folder)}`;
  const where = check.computedFolder ? ` in ${oneLine(check.computedFolder)}` : known;
  const time = timeOf(situation, check.at);
  const ending = {
    ok: `passed at ${time}`,
    failed: `failed at ${time}${withDetail && check.detail ? `: ${quoted(check.detail, 140)}` : ''}`,
    unknown: check.cutShort ? `was interrupted at ${time}` : `ran at ${time}, outcome unknown`,
  }[check.outcome];
  const isSure = check.changedSince.length > 0;
  const paths = isSure ? check.changedSince : check.perhapsChanged;
  const names = [...new Set(paths.map((path) => (path === situation.root ? 'files' : nameOf(path))))];
  const stale = names.length
    ? `${check.outcome === 'ok' ? ', but' : ';'} ${oneLine(listSome(names, 2))} ${isSure ? 'changed' : 'may have changed'} after that`
    : '';
  return `${code(check.command)}${where}${onOtherCode(check)} ${ending}${stale}`;
}

export function checkSection(situation: Situation): Section {
  const running = new Set(situation.state.running.map(({ callId }) => callId));
  const pieces = currentChecks(situation)
    .filter(({ callId }) => !running.has(callId))
    .map((check): Piece => {
      const fresh = !isStale(check);
      const failing = check.outcome === 'failed' && !ranOnOtherCode(check) && (check.leading || fresh);
      const lesser = check.outcome === 'failed' ? WORTH.detail : fresh ? WORTH.spare : WORTH.spare - 10;
      const worth = failing ? WORTH.open : check.leading ? WORTH.done + 1 : lesser;
      return {
        forms: [
          { text: `- ${describeCheck(situation, check, false)}`, worth },
          { text: `- ${describeCheck(situation, check)}`, worth: worth - 1 },
        ],
      };
    });
  return { heading: 'Checks:', pieces };
}
