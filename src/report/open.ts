// What the work has left open.

import { beforeRequests, pathOf, timeOf } from '../brief/notation.ts';
import { isTask, type TaskNote } from '../notes/note.ts';
import { isAwaited, runningJobs } from '../progress/jobs.ts';
import type { Situation } from '../progress/situation.ts';
import { isLeftBehind, isUnfinished, type TaskList } from '../progress/tasks.ts';
import { requestsSince } from '../progress/work.ts';
import type { OpenCall } from '../record/record.ts';
import { plainWords } from '../text/phrases.ts';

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
    const outdated = isLeftBehind(situation, list);
    const age = source === 'todos' ? beforeRequests(situation, updatedAt) : '';
    const lag = age || outdated ? `${timeOf(situation, updatedAt)}${age}` : undefined;
    return tasks.length ? { source, path: path && pathOf(situation, path), tasks, lag, outdated } : [];
  });
}

/** Without the servers of earlier turns. */
export function runningCalls(situation: Situation): OpenCall[] {
  return runningJobs(situation).filter(
    (call) => isAwaited(situation, call) || requestsSince(situation.state, call.at) === 0,
  );
}

/** A task of the project belongs to the work only if one of its sessions added or marked it, or was asked for it. */
export function tasksOfWork({ notes, state }: Situation, sessionKeys: string[]): TaskNote[] {
  const said = state.messages.map(({ text }) => ` ${plainWords(text)} `);
  const wasAskedFor = ({ id, text }: TaskNote): boolean =>
    [id, plainWords(text)].some((name) => said.some((words) => words.includes(` ${name} `)));
  return notes
    .filter(isTask)
    .filter(
      (task) =>
        task.session !== undefined || task.touchedBy?.some((key) => sessionKeys.includes(key)) || wasAskedFor(task),
    );
}
