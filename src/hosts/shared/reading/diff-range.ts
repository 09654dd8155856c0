import type { LineRange } from '../../../shell/effects.ts';

/** In a unified diff of one file, from the first changed line to the last, without the hunks' context. */
export function changedRange(diff: string): LineRange | undefined {
  return changedRangeIn(diff.split('\n'));
}

export function changedRangeIn(diffLines: string[]): LineRange | undefined {
  let range: LineRange | undefined;
  let number: number | undefined;
  for (const line of diffLines) {
    const mark = line[0];
    if (mark === '@') number = Math.max(Number(/ \+(\d+)/.exec(line)?.[1] ?? 1), 1);
    if (number === undefined) continue;
    if (mark === '+' || mark === '-') range = [range?.[0] ?? number, number];
    if (mark === '+' || mark === ' ') number += 1;
  }
  return range;
}
