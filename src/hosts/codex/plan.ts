import type { TaskItem, TaskStatus } from '../../record/events.ts';
import { asObjects, asString, type JsonObject } from '../../text/json.ts';

const STATUSES = new Map<unknown, TaskStatus>([
  ['completed', 'done'],
  ['in_progress', 'active'],
  ['pending', 'open'],
]);

/** The arguments of `update_plan`. Undefined unless every step is known, since a part of a list would mislead. */
export function planIn({ plan }: JsonObject): TaskItem[] | undefined {
  const items = asObjects(plan).flatMap(({ step, status: word }) => {
    const [title, status] = [asString(step), STATUSES.get(word)];
    return title !== undefined && status ? { title, status } : [];
  });
  return Array.isArray(plan) && items.length === plan.length ? items : undefined;
}
