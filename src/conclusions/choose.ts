// Picks the claims that tell most, for their bytes, of what the agent no longer has.

import { bytesOf } from '../text/clip.ts';
import type { Claim, Conclusions } from './claims.ts';
import { isOverruled, speaksOf, weightOfTerm } from './claims.ts';
import { SETTLING } from './statements.ts';
import { isName, termsOf } from './terms.ts';

/** What has happened since the claims were made. */
export interface Hindsight {
  /** What the agent has without them, line by line. Each line is also the later word on its subject. */
  known: string[];
  /** The user's messages. One that takes a claim up may have disputed it. */
  messages: { at: number; text: string }[];
  edits: { at: number; turn: number }[];
  /** The summary was written with sight of all that was said from this time on. */
  summarisedSince: number;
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

/** How far each claim can be relied on, by who made it, when, and what was edited since. */
function standingsOf(claims: Claim[], { edits, summarisedSince }: Hindsight): (claim: Claim) => number {
  const replies = claims.filter(({ origin }) => origin.source === 'agent');
  const lastOfTurn = new Map(replies.map(({ origin, order }) => [origin.turn, order]));
  const firstEditOfTurn = new Map(edits.toReversed().map(({ turn, at }) => [turn, at]));
  const lastEditAt = edits.at(-1)?.at ?? 0;
  const newest = claims.at(-1)?.order || 1;
  return ({ origin: { source, at, turn }, order, statement: { weight, listed, fault } }) => {
    if (fault && lastEditAt > at) return 0;
    // A turn's last reply is its result, and the others are mostly commentary.
    const bySource = source === 'subagent' ? 0.5 : source === 'agent' && lastOfTurn.get(turn) !== order ? 0.8 : 1;
    const reportsWork = source === 'summary' || (firstEditOfTurn.get(turn) ?? at) < at;
    // What was said before a turn's edits describes the code as it was. A list of such points is nearly always that.
    const byEdits = reportsWork || lastEditAt < at || weight >= SETTLING ? 1 : listed ? 0 : 0.5;
    // What a summariser saw and left out is mostly detail, or was overtaken.
    const bySummary = at > summarisedSince && listed && weight < SETTLING ? 0.5 : 1;
    return weight * bySource * byEdits * bySummary * (1 + (order / newest) ** 2);
  };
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
    return !isOverruled(claim, claims) && !later.some((terms) => speaksOf(terms, claim));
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
