// What git's logs say of the time of a call, and of the merges that were taken back.
import type { ActionState } from '../record/commits.ts';
import { isLocalMerge } from './git-commands.ts';
import { type RefMove, SECOND } from './history.ts';

/** How long a call whose end was never seen is taken to have run. */
export const UNSEEN_CALL_MS = 60_000;

export function isDuring({ at, startedAt = at }: ActionState, move: RefMove): boolean {
  return move.at + SECOND > startedAt && move.at <= (at > startedAt ? at : at + UNSEEN_CALL_MS);
}

/** Where HEAD's log, oldest first, has the first and the last move of a merge or a rebase. */
function spanOf(merge: ActionState, log: RefMove[], from: number): [number, number] {
  const ending = merge.verb ? /^rebase.*\(finish\)/ : /^merge /;
  const end = log.findIndex(
    (move, index) =>
      index >= from && isDuring(merge, move) && ending.test(move.reason) && move.reason.includes(merge.receipt ?? ''),
  );
  const start = merge.verb ? log.findLastIndex(({ reason }, at) => at < end && /^rebase.*\(start\)/.test(reason)) : end;
  return [start, end];
}

function fateOfMerge({ receipt }: ActionState, log: RefMove[], start: number, end: number): ActionState['gone'] {
  const earlier = new Set(log.slice(0, start).map(({ to }) => to));
  const merged = new Set([log[end]?.to]);
  let gone: ActionState['gone'];
  // The merge's branch, while another is checked out.
  let left: string | undefined;
  for (const { reason, to } of log.slice(end + 1)) {
    const [, from, onto] = /^checkout: moving from (\S+) to (\S+)/.exec(reason) ?? [];
    if (from) left = onto === (left ?? from) ? undefined : (left ?? from);
    else if (left) continue;
    else if (/^revert: (?:Revert|Reapply) /.test(reason) && reason.includes(`'${receipt}'`))
      gone = reason.startsWith('revert: Revert "Merge ') ? 'reverted' : undefined;
    else if (merged.has(to)) gone = undefined;
    else if (reason.startsWith('reset:') && earlier.has(to)) gone = 'reset';
    else if (!gone) merged.add(to);
  }
  return gone;
}

/** Marks the merges and rebases that were reverted, or whose branch was reset to where HEAD had been before them. */
export function placeMerges(actions: ActionState[], moves: RefMove[]): void {
  const log = moves.filter(({ ref }) => ref === 'HEAD').reverse();
  let next = 0;
  for (const merge of actions.filter((action) => isLocalMerge(action) && action.outcome === 'ok')) {
    const [start, end] = spanOf(merge, log, next);
    if (start < 0) continue;
    merge.gone = fateOfMerge(merge, log, start, end);
    next = end + 1;
  }
}
