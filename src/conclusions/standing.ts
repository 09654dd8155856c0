// How far a claim can be relied on, by who made it, when, and what has happened since.

import type { Claim } from './claims.ts';
import { DEAD_END_WEIGHT, SETTLING } from './statements.ts';

export interface Events {
  edits: { at: number; turn: number }[];
  hasSummary: boolean;
  /** When the session last changed its branch. */
  switchedAt: number;
}

const RECENT_REPLIES = 6;
const UNTOLD = 0.7;
const DOUBTED = 0.4;

/** Gives 0 for a claim that must not be quoted. */
export function standingsOf(claims: Claim[], { edits, hasSummary, switchedAt }: Events): (claim: Claim) => number {
  const replies = claims.filter(({ origin }) => origin.source === 'agent');
  const lastOfTurn = new Map(replies.map(({ origin, order }) => [origin.turn, order]));
  const firstEditOfTurn = new Map(edits.toReversed().map(({ turn, at }) => [turn, at]));
  const lastEditAt = edits.at(-1)?.at ?? 0;
  const newest = claims.at(-1)?.order || 1;

  /** What a statement that only describes is still good for. */
  const shareOf = ({ origin: { source, at, turn }, order, statement: { lead, listed, foreign } }: Claim): number => {
    if (source === 'summary') return 1;
    // A subagent's lists are mostly what it looked at.
    if (source === 'subagent' && listed) return 0;
    const isFresh = newest - order < RECENT_REPLIES && lastEditAt < at;
    if (isFresh) return 1;
    // A turn's last reply is its result. The others tell of progress, which the next one overtakes.
    const isProgress = source === 'agent' && lastOfTurn.get(turn) !== order;
    // What was said before a turn's edits describes the code as it was.
    const isOfOldCode = lastEditAt >= at && (firstEditOfTurn.get(turn) ?? at) >= at;
    // What a summariser saw and left out is mostly detail, or was overtaken.
    if (!isProgress && !isOfOldCode && !hasSummary && !lead) return 1;
    if (listed) return 0;
    // Without English cues, there is no telling a description from a finding.
    return foreign ? UNTOLD : isProgress ? 0 : DOUBTED;
  };

  return (claim) => {
    const { origin, order, statement } = claim;
    // A copied transcript may give everything one time, and then the edit may well have come later.
    if (statement.fault && lastEditAt >= origin.at) return 0;
    // The work that it tells of may have stayed on the other branch.
    if (switchedAt > origin.at && statement.weight < DEAD_END_WEIGHT && !statement.foreign) return 0;
    const share = statement.weight >= SETTLING ? 1 : shareOf(claim);
    return statement.weight * share * (origin.source === 'subagent' ? 0.5 : 1) * (1 + (order / newest) ** 2);
  };
}
