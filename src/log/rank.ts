import MiniSearch from 'minisearch';
import { groupBy, lastOfEach } from '../text/groups.ts';
import type { Located } from './read.ts';
import { withoutCopies } from './read.ts';
import type { Hit, Match, Query } from './search.ts';
import { indexTerms } from './terms.ts';

/** What was said tells more about the past than a file that happened to be read. */
const BOOSTS: Partial<Record<Hit['kind'], number>> = { user: 2, reply: 1.5 };

export type LocatedMatch = Match & Located;

export interface Results {
  matches: LocatedMatch[];
  /** Weaker matches. */
  leftOut: number;
  /** Sessions that may hold more. */
  unread: number;
}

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
export function countHolding(matches: Match[], least: number): number {
  return new Set(matches.filter(({ terms }) => terms.length >= least).map(textOf)).size;
}

/** An action on the pull request or issue whose number is in the query. */
export function isReferredTo(match: Match, { terms }: Query): boolean {
  return match.hit.kind === 'action' && terms.some(({ asReference }) => asReference?.test(textOf(match)));
}

function scoresOf(matches: Match[], { terms, typed }: Query): Map<Match | undefined, number> {
  const index = new MiniSearch({ fields: ['text'], tokenize: indexTerms });
  index.addAll(matches.map((match, id) => ({ id, text: textOf(match) })));
  const boosts = matches.map(
    (match) => (BOOSTS[match.hit.kind] ?? 1) * (textOf(match).toLowerCase().includes(typed.toLowerCase()) ? 2 : 1),
  );
  const results = index.search(terms.map(({ word }) => word).join(' '), {
    // Every match holds the word, so a longer one that starts with it would count as rarer and win.
    prefix: (word) => index.search(word, { tokenize: (text) => [text] }).length === 0,
    tokenize: (text) => text.split(' '),
    boostDocument: (id: number) => boosts[id] ?? 1,
  });
  return new Map(results.map(({ id, score }) => [matches[id], score]));
}

/**
 * First what was done to a pull request that the query names, from its opening on. Then the matches with most terms.
 * Words that a later session holds as well, such as a line of a file that each has read, give way to the others.
 */
export function ranked(all: LocatedMatch[], query: Query): LocatedMatch[] {
  const matches = distinct(all);
  const scores = scoresOf(matches, query);
  const repeats = new Set([...groupBy(matches, textOf).values()].flatMap((same) => same.slice(0, -1)));
  const standing = (match: LocatedMatch): number => (match.hit.kind === 'action' ? 2 : repeats.has(match) ? 0 : 1);
  const isHistory = (match: Match): boolean => isReferredTo(match, query);
  const others = matches
    .filter((match) => !isHistory(match))
    .sort(
      (a, b) =>
        b.terms.length - a.terms.length ||
        standing(b) - standing(a) ||
        (scores.get(b) ?? 0) - (scores.get(a) ?? 0) ||
        b.hit.at - a.hit.at,
    );
  return [...matches.filter(isHistory).sort((a, b) => a.hit.at - b.hit.at), ...others];
}
