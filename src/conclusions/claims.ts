// Statements laid out in time, so that a later one can overrule an earlier one.

import type { Statement } from './statements.ts';
import { isName, termReader } from './terms.ts';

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
/** A denial, or the next turn's first reply, often corrects a claim in few of its words. */
const SAME_SUBJECT_NEXT = 0.25;

export function weightOfTerm(term: string): number {
  return isName(term) ? NAME_WEIGHT : 1;
}

/** A retraction rarely says what it takes back, so it takes all that the agent said last. */
export function claimsOf<Origin extends Conclusions>(all: Origin[]): Claim<Origin>[] {
  const replies = all.filter(({ source }) => source === 'agent');
  const retracted = new Set(replies.filter((_, index) => replies[index + 1]?.retracts));
  const termsOf = termReader();
  return all.flatMap((origin, order) =>
    (retracted.has(origin) ? [] : origin.statements).map((statement) => {
      const terms = termsOf(`${statement.lead ?? ''} ${statement.text}`);
      return { statement, origin, order, terms };
    }),
  );
}

/** Texts by their terms, so that finding those on a claim's subject need not look at the others. */
export class Subjects<Text extends { terms: Set<string> }> {
  private readonly byTerm = new Map<string, Text[]>();

  constructor(texts: Text[]) {
    for (const text of texts) {
      for (const term of text.terms) {
        const group = this.byTerm.get(term);
        if (group) group.push(text);
        else this.byTerm.set(term, [text]);
      }
    }
  }

  /** Those that have the term, in their order. */
  with(term: string): Text[] {
    return this.byTerm.get(term) ?? [];
  }

  /** Those that share at least two terms with a claim, and how much of the claim those make up. */
  near({ terms }: Claim): [text: Text, share: number][] {
    const [weights, near] = [new Map<Text, number>(), new Set<Text>()];
    let total = 0;
    for (const term of terms) {
      const weight = weightOfTerm(term);
      total += weight;
      for (const text of this.with(term)) {
        const before = weights.get(text);
        if (before) near.add(text);
        weights.set(text, (before ?? 0) + weight);
      }
    }
    return [...near].map((text) => [text, (weights.get(text) ?? 0) / total]);
  }

  /** Whether one of them is about most of what the claim is about. */
  speakOf(claim: Claim): boolean {
    return this.near(claim).some(([, share]) => share >= SAME_SUBJECT);
  }
}

/** Without a model there is no telling a contradiction from a repetition, so the later word always wins. */
export function isOverruled(claim: Claim, all: Subjects<Claim>): boolean {
  return all.near(claim).some(([{ order, origin, statement }, share]) => {
    const isNext = order === claim.order + 1 && origin.turn > claim.origin.turn;
    return order > claim.order && share >= (isNext || statement.weight === 0 ? SAME_SUBJECT_NEXT : SAME_SUBJECT);
  });
}
