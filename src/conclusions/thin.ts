// Keeps a bounded number of old statements, however many compactions there have been.

import type { Claim, Conclusions } from './claims.ts';
import { claimsOf, isOverruled, Subjects } from './claims.ts';

const MOST_STATEMENTS = 200;
/** What being the newest adds to a statement's weight. It is small, so that an early dead end outlasts later routine. */
const RECENCY = 0.6;

/** Takes statements out of `all`, and returns those that have some left. An overruled one never outlasts its successor. */
export function thinConclusions<Origin extends Conclusions>(all: Origin[]): Origin[] {
  if (all.reduce((sum, { statements }) => sum + Math.max(1, statements.length), 0) <= MOST_STATEMENTS) return all;
  const rankOf = ({ statement, order }: Claim): number => statement.weight + (RECENCY * order) / all.length;
  const claims = claimsOf(all);
  const subjects = new Subjects<Claim>(claims);
  const best = claims.filter((claim) => !isOverruled(claim, subjects)).sort((a, b) => rankOf(b) - rankOf(a));
  const kept = new Set(best.slice(0, MOST_STATEMENTS).map(({ statement }) => statement));
  for (const origin of all) {
    origin.statements = origin.statements.filter((statement) => kept.has(statement));
    // What it took back has just gone.
    origin.retracts = undefined;
  }
  return all.filter(({ statements }) => statements.length > 0);
}
