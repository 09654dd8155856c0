import { isRollback } from '../shell/undo.ts';
import type { Entry, EntryOf } from './entry.ts';
import { overlap } from './folders.ts';

export interface ActionState extends EntryOf<'action'> {
  /**
   * What became of it. Only git can tell that a commit was `reverted`, that it is `unheld` by any branch
   * for some other reason, that a tag is `missing`, or that a commit or push is `absent` from its logs and so failed
   * to do anything. The disk tells that a bumped version has `changed` again.
   */
  gone?:
    | 'reset'
    | 'amended'
    | 'rewritten'
    | 'reverted'
    | 'unheld'
    | 'deleted'
    | 'missing'
    | 'rolled back'
    | 'absent'
    | 'changed';
  /** A push failed, but git shows that what it was to send has arrived since. */
  madeGood?: boolean;
  /** The hash of the commit that it was rewritten as. */
  successor?: string;
  /** Its branch was rebased later, and nothing has shown its hash since. */
  rebased?: boolean;
  /** A branch or tag that holds this commit, when HEAD does not. */
  heldBy?: string;
  /** The branch that the session's own work tree was on. */
  branch?: string;
  /** The work tree that it ran in, as shown, if that is not the session's. */
  elsewhere?: string;
}

function markUndone(actions: ActionState[], { how, targets, folder }: EntryOf<'undo'>): void {
  const standing = (kind: ActionState['action']): ActionState[] =>
    actions.filter(
      (one) => one.action === kind && one.outcome !== 'failed' && !one.gone && overlap(one.folder, folder),
    );
  if (how === 'untag') {
    for (const tag of standing('tag')) if (targets.includes(tag.receipt ?? '')) tag.gone = 'deleted';
  } else if (how === 'rollback') {
    const migration = standing('migration').findLast(({ command }) => !isRollback(command));
    if (migration) migration.gone = 'rolled back';
  }
}

function markRewritten(
  commits: ActionState[],
  { from, to, commits: amount = commits.length }: EntryOf<'rewrite'>,
): void {
  if (!from || !to) {
    for (const commit of commits.slice(-amount)) commit.rebased = true;
    return;
  }
  const index = commits.findIndex(({ receipt, successor = receipt }) => successor?.slice(0, 7) === from.slice(0, 7));
  const commit = commits[index];
  if (!commit) return;
  if (from.slice(0, 7) !== to.slice(0, 7))
    Object.assign(commit, { gone: 'rewritten', successor: to, rebased: undefined });
  // A commit that has kept its hash has kept its ancestors.
  else for (const kept of commits.slice(0, index + 1)) kept.rebased = undefined;
}

/** The session's actions, with those marked that it later took back. */
export function actionStates(timeline: Entry[]): ActionState[] {
  const actions: ActionState[] = [];
  // The commits known to be the newest on the branch, the very newest last.
  let tip: ActionState[] = [];
  let branch: string | undefined;
  let folder: string | undefined;
  const takeOff = (from: number, gone: ActionState['gone']): void => {
    for (const commit of tip.splice(Math.max(0, from))) Object.assign(commit, { gone, successor: undefined });
  };
  for (const entry of timeline) {
    if (entry.kind === 'place' && entry.branch !== branch) [tip, branch] = [[], entry.branch];
    if (entry.kind === 'place') ({ folder } = entry);
    if (entry.kind === 'reset' && entry.agentId === undefined) {
      if (!overlap(tip.at(-1)?.folder, folder)) tip = [];
      const { to = '', commits = 0 } = entry;
      const kept = tip.findLastIndex(({ receipt }) => receipt && to && receipt.slice(0, 7) === to.slice(0, 7));
      takeOff(kept >= 0 ? kept + 1 : tip.length - commits, 'reset');
      if (to && kept < 0) tip = [];
    }
    if (entry.kind === 'undo') markUndone(actions, entry);
    if (entry.kind === 'rewrite') {
      const stands = (one: ActionState): boolean =>
        one.action === 'commit' && one.receipt !== undefined && (!one.gone || one.gone === 'rewritten');
      markRewritten(
        actions.filter((one) => stands(one) && one.branch === branch && overlap(one.folder, entry.folder)),
        entry,
      );
    }
    if (entry.kind !== 'action') continue;
    const action: ActionState = { ...entry, branch };
    actions.push(action);
    if (entry.outcome === 'failed' || (entry.action !== 'commit' && entry.action !== 'merge')) continue;
    if (!overlap(entry.folder, tip.at(-1)?.folder)) tip = [];
    // After a merge, a doubtful commit or a subagent's, there is no telling which commits are the newest.
    if (entry.action === 'merge' || entry.outcome === 'unknown' || entry.agentId !== undefined) tip = [];
    else {
      if (entry.command.includes('--amend')) takeOff(tip.length - 1, 'amended');
      tip.push(action);
    }
  }
  return actions;
}
