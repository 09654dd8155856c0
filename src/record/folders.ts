import { pathWithin } from '../text/paths.ts';

/** Whether two places may be in one repository: one holds the other, or is not known. */
export function overlap(a: string | undefined, b: string | undefined): boolean {
  return !a || !b || pathWithin(a, `${b}/`) !== undefined || pathWithin(b, `${a}/`) !== undefined;
}
