import type { Entry, EntryOf } from './entry.ts';

export interface ActionState extends EntryOf<'action'> {
  /** What later took this commit off its branch. */
  gone?: 'reset' | 'amended';
}

/** The session's actions, with the commits marked that it later took back. */
export function actionStates(timeline: Entry[]): ActionState[] {
  const actions: ActionState[] = [];
  // The commits known to be the newest on the branch, the very newest last.
  let tip: ActionState[] = [];
  let branch: string | undefined;
  const takeOff = (from: number, gone: ActionState['gone']): void => {
    for (const commit of tip.splice(Math.max(0, from))) commit.gone = gone;
  };
  for (const entry of timeline) {
    if (entry.kind === 'place' && entry.branch !== branch) [tip, branch] = [[], entry.branch];
    if (entry.kind === 'reset' && entry.agentId === undefined) {
      const { to = '', commits = 0 } = entry;
      const kept = tip.findLastIndex(({ receipt }) => receipt && to && receipt.slice(0, 7) === to.slice(0, 7));
      takeOff(kept >= 0 ? kept + 1 : tip.length - commits, 'reset');
      if (to && kept < 0) tip = [];
    }
    if (entry.kind !== 'action') continue;
    const action: ActionState = { ...entry };
    actions.push(action);
    if (entry.outcome === 'failed' || (entry.action !== 'commit' && entry.action !== 'merge')) continue;
    // After a merge, a doubtful commit or a subagent's, there is no telling which commits are the newest.
    if (entry.action === 'merge' || entry.outcome === 'unknown' || entry.agentId !== undefined) tip = [];
    else {
      if (entry.command.includes('--amend')) takeOff(tip.length - 1, 'amended');
      tip.push(action);
    }
  }
  return actions;
}
