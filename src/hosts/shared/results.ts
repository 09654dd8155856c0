// What the transcript readers take from a tool's result in the same way: changed lines, exit statuses and todo lists.

import type { TaskItem, TaskStatus } from '../../record/events.ts';
import type { LineRange } from '../../shell/effects.ts';
import { asObjects, asText } from '../../text/json.ts';
import type { ToolKind } from './tools.ts';

/** In a unified diff of one file, from the first changed line to the last, without the hunks' context. */
export function changedRange(diff: string): LineRange | undefined {
  return changedRangeIn(diff.split('\n'));
}

export function changedRangeIn(diffLines: string[]): LineRange | undefined {
  let range: LineRange | undefined;
  let number: number | undefined;
  for (const line of diffLines) {
    const mark = line[0];
    if (mark === '@') number = Math.max(Number(/ \+(\d+)/.exec(line)?.[1] ?? 1), 1);
    if (number === undefined) continue;
    if (mark === '+' || mark === '-') range = [range?.[0] ?? number, number];
    if (mark === '+' || mark === ' ') number += 1;
  }
  return range;
}

/** The name that goes with a tool's result, if every call of that tool has a result and no event of its own. */
export function plainToolName(name: string, kind: ToolKind | undefined): string | undefined {
  return kind === undefined || kind === 'search' || kind === 'other' ? name : undefined;
}

/** The exit statuses of SIGINT, SIGKILL and SIGTERM. */
export function wasKilled(exitCode: number | undefined): boolean {
  return exitCode === 130 || exitCode === 137 || exitCode === 143;
}

const STATUSES = new Map<unknown, TaskStatus>([
  ['completed', 'done'],
  ['in_progress', 'active'],
  ['cancelled', 'dropped'],
  ['deleted', 'dropped'],
]);

export function taskStatusOf(word: unknown): TaskStatus {
  return STATUSES.get(word) ?? 'open';
}

/** A todo tool's list of `{ [titleKey], status }`. */
export function todoItems(list: unknown, titleKey: string): TaskItem[] {
  return asObjects(list).map((todo) => ({ title: asText(todo[titleKey]), status: taskStatusOf(todo.status) }));
}
