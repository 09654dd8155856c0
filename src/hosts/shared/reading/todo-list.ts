import type { TaskItem, TaskStatus } from '../../../record/events.ts';
import { asObjects, asText } from '../../../text/json.ts';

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
