import type { LineRange } from '../../../shell/effects.ts';

/** In a unified diff of one file, from the first changed line to the last, without the hunks' context. */
export function changedRange(diff: string): LineRange | undefined {
  let range: LineRange | undefined;
  let number: number | undefined;
  for (const line of diff.split('\n')) {
    const [mark] = line;
    if (mark === '@') number = Math.max(Number(/ \+(\d+)/.exec(line)?.[1] ?? 1), 1);
    if (number === undefined) continue;
    if (mark === '+' || mark === '-') range = [range?.[0] ?? number, number];
    if (mark === '+' || mark === ' ') number += 1;
  }
  return range;
}
