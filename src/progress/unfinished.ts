// Whether a session that has ended left its work unfinished.

import type { Situation } from './situation.ts';
import type { TaskList } from './tasks.ts';
import { isLeftBehind, isUnfinished, taskLists } from './tasks.ts';
import { changedFiles, requestProgress, requestsSince } from './work.ts';

/** A plan that the session only looked at, and the tasks of the whole project, are not its own work. */
function isOwn({ source, path = '' }: TaskList, situation: Situation): boolean {
  const { plan, files } = situation.state;
  if (source !== 'plan') return true;
  return path === plan?.path || (files.has(path) && changedFiles(situation).length > 0);
}

/** The lists of the session's own that still have open tasks. */
function openLists(situation: Situation): TaskList[] {
  const notes = situation.notes.filter(({ session }) => session !== undefined);
  return taskLists({ ...situation, notes }).filter(
    (list) => list.tasks.some(isUnfinished) && !isLeftBehind(situation, list) && isOwn(list, situation),
  );
}

/** The plan that its open work belongs to. */
export function planOf(situation: Situation): string | undefined {
  const lists = taskLists(situation).filter((list) => list.source === 'plan' && isOwn(list, situation));
  return lists.find(({ progress }) => progress.done < progress.total)?.path ?? situation.state.plan?.path;
}

/** Many people commit by hand after a finished session, so this is a sign only where the session makes the commits. */
function leftEditsUncommitted(situation: Situation): boolean {
  const { state, git } = situation;
  const commit = state.actions.findLast(({ action, outcome }) => action === 'commit' && outcome === 'ok');
  if (!commit || !git) return false;
  const uncommitted = new Set(git.uncommitted);
  return changedFiles(situation).some(({ path, changedAt = 0 }) => changedAt > commit.at && uncommitted.has(path));
}

export function leftWorkUnfinished(situation: Situation): boolean {
  const { state } = situation;
  const endsRed = state.checks.at(-1)?.outcome === 'failed' && changedFiles(situation).length > 0;
  const { plan, edits } = state;
  const onlyPlanned =
    plan !== undefined && requestsSince(state, plan.at) === 0 && edits.every(({ at }) => at <= plan.at);
  return (
    requestProgress(state) !== 'answered' ||
    openLists(situation).length > 0 ||
    endsRed ||
    onlyPlanned ||
    leftEditsUncommitted(situation)
  );
}
