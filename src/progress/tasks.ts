// Hand-kept tasks, the host's todos and plan items as one model, in which each task appears once.

import { isTask } from '../notes/note.ts';
import type { TaskItem } from '../record/events.ts';
import type { SessionState } from '../record/session-state.ts';
import { plainWords } from '../text/phrases.ts';
import type { PlanProgress, Situation } from './situation.ts';
import { requestsSince } from './work.ts';

export interface Task extends TaskItem {
  /** Of a task kept by hand. */
  id?: string;
  byAgent?: boolean;
  optional?: boolean;
  body?: string;
}

export interface TaskList {
  source: 'hand' | 'todos' | 'plan';
  path?: string;
  updatedAt: number;
  /** As the source itself has them. */
  progress: { done: number; total: number };
  /** Without those that an earlier list holds. */
  tasks: Task[];
}

export function progressOf(items: TaskItem[]): TaskList['progress'] {
  const live = items.filter(({ status }) => status !== 'dropped');
  return { done: live.filter(({ status }) => status === 'done').length, total: live.length };
}

function listOf(source: TaskList['source'], items: Task[], updatedAt: number, path?: string): TaskList {
  const tasks = items.filter(({ status }) => status !== 'dropped').map((task) => ({ ...task }));
  return { source, path, updatedAt, progress: progressOf(items), tasks };
}

/** Agents copy a plan's steps into their todo list with or without the numbers. */
function identityOf({ title }: Task): string {
  return plainWords(title).replace(/^(?:(?:step|task|phase) )?(?:[a-z]{0,2}\d+ )+(?=\S+ \S)/, '');
}

/**
 * A plan from plan mode that nobody has opened or ticked since a later request. It may have been called off, or carried
 * out with its boxes left empty. Either way they do not say what is open.
 */
function wasLeftBehind(path: string, { modifiedAt }: PlanProgress, state: SessionState): boolean {
  return (
    path === state.plan?.path &&
    requestsSince(state, Math.max(modifiedAt, state.plan.at, state.files.get(path)?.seen?.at ?? 0)) > 0
  );
}

export function taskLists({ state, notes, documents }: Pick<Situation, 'state' | 'notes' | 'documents'>): TaskList[] {
  const startedAt = state.messages[0]?.at ?? Number.POSITIVE_INFINITY;
  const byHand = notes.filter(isTask).filter(({ status, changedAt }) => status !== 'done' || changedAt >= startedAt);
  const { items, doneEarlier, updatedAt } = state.todos;
  const lists = [
    listOf(
      'hand',
      byHand.map(({ id, text, status, by }) => ({ id, title: text, status, byAgent: by === 'agent' })),
      Math.max(0, ...byHand.map(({ changedAt }) => changedAt)),
    ),
    { ...listOf('todos', [...doneEarlier, ...items], updatedAt), progress: progressOf(items) },
    ...documents.flatMap(({ path, plan }) =>
      plan && !wasLeftBehind(path, plan, state) ? listOf('plan', plan.items, plan.modifiedAt, path) : [],
    ),
  ];

  const known = new Map<string, { task: Task; list: TaskList }>();
  for (const list of lists) {
    list.tasks = list.tasks.filter((task) => {
      const identity = identityOf(task);
      const same = known.get(identity);
      // A plan may well repeat a step, such as "Run the tests", under each of its parts, and two plans may share one.
      if (!same || same.list.source === list.source) return known.set(identity, { task, list });
      known.delete(identity);
      // An open box says only that nobody has ticked it. Between two marks, the later one counts.
      if (task.status !== 'open' && (same.task.status === 'open' || list.updatedAt > same.list.updatedAt)) {
        same.task.status = task.status;
      }
      same.task.body ??= task.body;
      return false;
    });
  }
  return lists.filter(({ progress, tasks }) => progress.total + tasks.length > 0);
}

export function isUnfinished({ status, optional }: Task): boolean {
  return status === 'active' || (status === 'open' && !optional);
}

const MANY_COMMITS = 4;

export function commitsSince({ state }: Situation, time: number): number {
  return state.actions.filter(
    ({ action, outcome, gone, at }) => action === 'commit' && outcome === 'ok' && !gone && at > time,
  ).length;
}

/** With a commit for each open todo since it was last touched, a list no longer says what is left. */
export function isLeftBehind(situation: Situation, { source, tasks, updatedAt }: TaskList): boolean {
  return (
    source === 'todos' &&
    commitsSince(situation, updatedAt) >= Math.max(MANY_COMMITS, tasks.filter(isUnfinished).length)
  );
}
