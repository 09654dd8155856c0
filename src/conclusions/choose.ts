// Picks the claims that tell most, for their bytes, of what the agent no longer has.

import { bytesOf } from '../text/clip.ts';
import type { Claim, Conclusions } from './claims.ts';
import { isOverruled, Subjects, weightOfTerm } from './claims.ts';
import { type Events, standingsOf } from './standing.ts';
import { isName, termReader } from './terms.ts';

/** What has happened since the claims were made. */
export interface Hindsight extends Events {
  /** What the agent has without them, line by line. Each line is also the later word on its subject. */
  known: string[];
  /** The user's messages. One that takes a claim up may have disputed it. */
  messages: { at: number; text: string; corrects: boolean }[];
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

/** A subject that keeps coming up is likely to be needed again. A second mention in one text counts half. */
function worthOfTerm(term: string, mentions: Claim[]): number {
  const texts = new Set(mentions.map(({ order }) => order)).size;
  const count = (texts + mentions.length) / 2;
  return isName(term)
    ? weightOfTerm(term) * Math.min(count, MOST_NAME_MENTIONS)
    : WORD_WEIGHT * Math.min(count, MOST_WORD_MENTIONS);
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
  const termsOf = termReader();
  const knownLines = new Subjects(known.map((line) => ({ terms: termsOf(line) })));
  const [subjects, standingOf] = [new Subjects<Claim>(claims), standingsOf(claims, hindsight)];
  // What each term would still add. It is nothing once the term is known or chosen.
  const worths = new Map<string, number>();
  const worthOf = (term: string): number => {
    const worth = worths.get(term) ?? (knownLines.with(term).length ? 0 : worthOfTerm(term, subjects.with(term)));
    worths.set(term, worth);
    return worth;
  };
  const gainOf = (claim: Claim): number => {
    const standing = standingOf(claim);
    if (standing === 0) return 0;
    const news = [...claim.terms].map(worthOf).sort((a, b) => a - b);
    return (
      (100 * news.reduce((sum, worth) => sum * FURTHER_TERM + worth, 0) * standing) / (sizeOf(claim) + OVERHEAD_BYTES)
    );
  };
  const hasLastWord = (claim: Claim): boolean => {
    const { source, at } = claim.origin;
    const answer = source === 'agent' ? messages.find((message) => message.at > at) : undefined;
    if (answer?.corrects || isOverruled(claim, subjects) || knownLines.speakOf(claim)) return false;
    return !answer || !new Subjects([{ terms: termsOf(answer.text) }]).speakOf(claim);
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
      for (const term of claim.terms) worths.set(term, 0);
    }
  }
  return chosen;
}
