import MiniSearch from 'minisearch';
import { groupBy, lastOfEach } from '../text/groups.ts';
import type { Located } from './read.ts';
import { withoutCopies } from './read.ts';
import type { Match, Query } from './search.ts';
import { indexTerms, termsIn } from './terms.ts';

export type LocatedMatch = Match & Located;

function textOf({ hit }: Match): string {
  return hit.excerpts.join('\n');
}

/** The same words found again in one session count once, at their latest. */
function distinct(matches: LocatedMatch[]): LocatedMatch[] {
  const originals = withoutCopies(matches, (match) => `${match.hit.at} ${match.hit.kind} ${textOf(match)}`);
  return lastOfEach(
    originals.sort((a, b) => a.hit.at - b.hit.at),
    (match) => `${match.from.session.id} ${textOf(match)}`,
  );
}

/** How many different texts hold at least this many terms. */
export function countHolding(matches: Match[], terms: number): number {
  return new Set(matches.filter(({ matched }) => matched >= terms).map(textOf)).size;
}

function scoresOf(matches: Match[], { terms, typed }: Query): Map<Match | undefined, number> {
  const index = new MiniSearch({ fields: ['text'], tokenize: indexTerms });
  index.addAll(matches.map((match, id) => ({ id, text: textOf(match) })));
  const boosts = matches.map(
    (match) =>
      (match.hit.kind === 'user' ? 2 : 1) * (textOf(match).toLowerCase().includes(typed.toLowerCase()) ? 2 : 1),
  );
  const results = index.search(terms.map(({ word }) => word).join(' '), {
    prefix: true,
    tokenize: (text) => text.split(' '),
    boostDocument: (id: number) => boosts[id] ?? 1,
  });
  return new Map(results.map(({ id, score }) => [matches[id], score]));
}

/**
 * The best first: what was done to a pull request that the query names, and then those with most terms. Words that a
 * later session holds as well, such as a line of a file that each has read, give way to the others.
 */
export function ranked(all: LocatedMatch[], query: Query): LocatedMatch[] {
  const matches = distinct(all);
  const scores = scoresOf(matches, query);
  const repeats = new Set([...groupBy(matches, textOf).values()].flatMap((same) => same.slice(0, -1)));
  const standing = (match: LocatedMatch): number => (match.hit.kind === 'action' ? 2 : repeats.has(match) ? 0 : 1);
  const references = query.terms.filter(({ isReference }) => isReference);
  const isAskedFor = (match: Match): number =>
    Number(match.hit.kind === 'action' && termsIn(textOf(match), references).length > 0);
  return matches.sort(
    (a, b) =>
      isAskedFor(b) - isAskedFor(a) ||
      b.matched - a.matched ||
      standing(b) - standing(a) ||
      (scores.get(b) ?? 0) - (scores.get(a) ?? 0) ||
      b.hit.at - a.hit.at,
  );
}
