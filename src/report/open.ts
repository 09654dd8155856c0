// What the work has left open.
import { beforeRequests, pathOf, timeOf } from '../brief/notation.ts';
import { runningSection } from '../brief/position.ts';
import { oldTodosSection } from '../brief/tasks.ts';
import type { Situation } from '../progress/situation.ts';
import { isUnfinished, type TaskList } from '../progress/tasks.ts';
import { requestsSince } from '../progress/work.ts';
import type { OpenCall } from '../record/record.ts';

export interface OpenList {
  source: TaskList['source'];
  path?: string;
  tasks: string[];
  /** When a todo list was last updated, if requests or commits have come since. */
  lag?: string;
  /** So much was committed since that it no longer says what is left. */
  outdated: boolean;
}

export function openLists(situation: Situation, lists: TaskList[]): OpenList[] {
  return lists.flatMap((list) => {
    const { source, path, updatedAt } = list;
    const tasks = list.tasks.filter(isUnfinished).map(({ title }) => title);
    const outdated = oldTodosSection(situation, [list]).pieces.length > 0;
    const age = source === 'todos' ? beforeRequests(situation, updatedAt) : '';
    const lag = age || outdated ? `${timeOf(situation, updatedAt)}${age}` : undefined;
    return tasks.length ? { source, path: path && pathOf(situation, path), tasks, lag, outdated } : [];
  });
}

/** A check, an action or a subagent, and so no server that was left on. */
export function isAwaited({ state }: Situation, call: OpenCall): boolean {
  return call.kind !== 'command' || [...state.checks, ...state.actions].some(({ callId }) => callId === call.callId);
}

/** Without those that the brief takes for over, and the servers of earlier turns. */
export function runningCalls(situation: Situation): OpenCall[] {
  const { state } = situation;
  return state.running.filter(
    (call) =>
      (isAwaited(situation, call) || requestsSince(state, call.at) === 0) &&
      runningSection({ ...situation, state: { ...state, running: [call] } }).pieces.length > 0,
  );
}
