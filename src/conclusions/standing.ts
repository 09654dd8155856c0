// How far a claim can be relied on, by who made it, when, and what has happened since.

import type { Claim } from './claims.ts';
import { SETTLING } from './statements.ts';

export interface Events {
  edits: { at: number; turn: number }[];
  /** The summary was written with sight of all that was said from this time on. */
  summarisedSince: number;
  /** When the session last changed its branch. */
  switchedAt: number;
}

const RECENT_REPLIES = 6;

/** Gives 0 for a claim that must not be quoted. */
export function standingsOf(claims: Claim[], { edits, summarisedSince, switchedAt }: Events): (claim: Claim) => number {
  const replies = claims.filter(({ origin }) => origin.source === 'agent');
  const lastOfTurn = new Map(replies.map(({ origin, order }) => [origin.turn, order]));
  const firstEditOfTurn = new Map(edits.toReversed().map(({ turn, at }) => [turn, at]));
  const lastEditAt = edits.at(-1)?.at ?? 0;
  const newest = claims.at(-1)?.order || 1;

  /** What a statement that only describes is still good for. */
  const shareOf = ({ origin: { source, at, turn }, order, statement: { listed } }: Claim): number => {
    let share = 1;
    // A subagent's lists are mostly what it looked at.
    if (source === 'subagent' && listed) return 0;
    // A turn's last reply is its result. The others tell of progress, which the next one overtakes.
    if (source === 'agent' && lastOfTurn.get(turn) !== order) share *= newest - order < RECENT_REPLIES ? 0.8 : 0.4;
    // What was said before a turn's edits describes the code as it was. A list of such points is nearly always that.
    const reportsWork = source === 'summary' || (firstEditOfTurn.get(turn) ?? at) < at;
    if (!reportsWork && lastEditAt > at) share *= listed ? 0 : 0.5;
    // What a summariser saw and left out is mostly detail, or was overtaken.
    if (at > summarisedSince && listed) share *= 0.5;
    // The work that it tells of may have stayed on the other branch.
    return switchedAt > at ? share * 0.2 : share;
  };

  return (claim) => {
    const { origin, order, statement } = claim;
    if (statement.fault && lastEditAt > origin.at) return 0;
    const share = statement.weight >= SETTLING ? 1 : shareOf(claim);
    return statement.weight * share * (origin.source === 'subagent' ? 0.5 : 1) * (1 + (order / newest) ** 2);
  };
}
