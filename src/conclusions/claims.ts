// Statements laid out in time, so that a later one can overrule an earlier one.

import type { Statement } from './statements.ts';
import { isName, termsOf } from './terms.ts';

export const CONCLUSION_SOURCES = ['agent', 'subagent', 'summary'] as const;

/** The statements of one reply, report or summary. */
export interface Conclusions {
  at: number;
  turn: number;
  source: (typeof CONCLUSION_SOURCES)[number];
  /** The reply takes back something that the agent said before. */
  retracts?: boolean;
  statements: Statement[];
}

export interface Claim<Origin extends Conclusions = Conclusions> {
  statement: Statement;
  origin: Origin;
  /** The place of its origin among all of them. */
  order: number;
  terms: Set<string>;
}

const NAME_WEIGHT = 3;
const SAME_SUBJECT = 0.5;
/** The next turn's first reply often corrects the one before, and in few of its words. */
const SAME_SUBJECT_NEXT = 0.25;

export function weightOfTerm(term: string): number {
  return isName(term) ? NAME_WEIGHT : 1;
}

/** A retraction rarely says what it takes back, so it takes all that the agent said last. */
export function claimsOf<Origin extends Conclusions>(all: Origin[]): Claim<Origin>[] {
  const replies = all.filter(({ source }) => source === 'agent');
  const retracted = new Set(replies.filter((_, index) => replies[index + 1]?.retracts));
  return all.flatMap((origin, order) =>
    (retracted.has(origin) ? [] : origin.statements).map((statement) => ({
      statement,
      origin,
      order,
      terms: termsOf(`${statement.lead ?? ''} ${statement.text}`),
    })),
  );
}

/** Whether a text with the terms `other` is about most of what a claim is about. */
export function speaksOf(other: Set<string>, { terms }: Claim, share = SAME_SUBJECT): boolean {
  let [shared, total, count] = [0, 0, 0];
  for (const term of terms) {
    total += weightOfTerm(term);
    if (!other.has(term)) continue;
    shared += weightOfTerm(term);
    count++;
  }
  return count >= 2 && shared >= total * share;
}

/** Without a model there is no telling a contradiction from a repetition, so the later word always wins. */
export function overrules({ order, origin, terms }: Claim, claim: Claim): boolean {
  const isNext = order === claim.order + 1 && origin.turn > claim.origin.turn;
  return order > claim.order && speaksOf(terms, claim, isNext ? SAME_SUBJECT_NEXT : SAME_SUBJECT);
}
