// Picks the claims that tell most, for their bytes, of what the agent no longer has.

import { bytesOf } from '../text/clip.ts';
import type { Claim, Conclusions } from './claims.ts';
import { overrules, speaksOf, weightOfTerm } from './claims.ts';
import { type Events, standingsOf } from './standing.ts';
import { isName, termsOf } from './terms.ts';

/** What has happened since the claims were made. */
export interface Hindsight extends Events {
  /** What the agent has without them, line by line. Each line is also the later word on its subject. */
  known: string[];
  /** The user's messages. One that takes a claim up may have disputed it. */
  messages: { at: number; text: string }[];
}

export interface Chosen<Origin extends Conclusions> {
  claim: Claim<Origin>;
  /** What it adds to the claims chosen before it, per hundred bytes. */
  value: number;
}

const LEAST_VALUE = 2;
const MOST_NAME_MENTIONS = 5;
const MOST_WORD_MENTIONS = 3;
const WORD_WEIGHT = 0.5;
/** Each further term of a claim counts less, or a list of files would beat every finding. */
const FURTHER_TERM = 0.85;
/** About what the words round a quotation take. */
const OVERHEAD_BYTES = 40;

/** How often each term comes up. A subject that keeps coming up is likely to be needed again. */
function mentionsOf(claims: Claim[]): Map<string, number> {
  const [mentions, lastOrder] = [new Map<string, number>(), new Map<string, number>()];
  for (const { terms, order } of claims) {
    for (const term of terms) {
      mentions.set(term, (mentions.get(term) ?? 0) + (lastOrder.get(term) === order ? 0.5 : 1));
      lastOrder.set(term, order);
    }
  }
  return mentions;
}

function sizeOf({ statement }: Claim): number {
  return bytesOf(`${statement.lead ?? ''}${statement.text}`);
}

/** The best first, in at most `room` bytes. */
export function chooseClaims<Origin extends Conclusions>(
  claims: Claim<Origin>[],
  hindsight: Hindsight,
  room: number,
): Chosen<Origin>[] {
  const { known, messages } = hindsight;
  const knownLines = known.map(termsOf);
  const covered = new Set(knownLines.flatMap((terms) => [...terms]));
  const [mentions, standingOf] = [mentionsOf(claims), standingsOf(claims, hindsight)];
  const worthOf = (term: string): number =>
    isName(term)
      ? weightOfTerm(term) * Math.min(mentions.get(term) ?? 1, MOST_NAME_MENTIONS)
      : WORD_WEIGHT * Math.min(mentions.get(term) ?? 1, MOST_WORD_MENTIONS);
  const gainOf = (claim: Claim): number => {
    const news = [...claim.terms].filter((term) => !covered.has(term)).map(worthOf);
    const total = news.sort((a, b) => a - b).reduce((sum, worth) => sum * FURTHER_TERM + worth, 0);
    return (100 * total * standingOf(claim)) / (sizeOf(claim) + OVERHEAD_BYTES);
  };
  const hasLastWord = (claim: Claim): boolean => {
    const { source, at } = claim.origin;
    const answer = source === 'agent' ? messages.find((message) => message.at > at) : undefined;
    const later = answer ? [...knownLines, termsOf(answer.text)] : knownLines;
    return !claims.some((other) => overrules(other, claim)) && !later.some((terms) => speaksOf(terms, claim));
  };

  // A value only falls as more is chosen. So a claim that is still ahead when valued again is the best one left.
  const queue = claims.map((claim) => ({ claim, value: gainOf(claim) })).filter(({ value }) => value >= LEAST_VALUE);
  queue.sort((a, b) => a.value - b.value);
  const chosen: Chosen<Origin>[] = [];
  let left = room;
  for (let next = queue.pop(); next; next = queue.pop()) {
    const { claim } = next;
    const value = sizeOf(claim) > left ? 0 : gainOf(claim);
    if (value < LEAST_VALUE) continue;
    const place = queue.findLastIndex((other) => other.value <= value) + 1;
    if (place < queue.length) queue.splice(place, 0, { claim, value });
    else if (hasLastWord(claim)) {
      chosen.push({ claim, value });
      left -= sizeOf(claim);
      for (const term of claim.terms) covered.add(term);
    }
  }
  return chosen;
}
