import type { EventBody } from '../../record/events.ts';
import { asObject, asObjects, asString, type JsonObject } from '../../text/json.ts';
import { taskStatusOf, todoItems } from '../shared/results.ts';
import type { Memory } from './memory.ts';

const TASKS = 100;

/** TodoWrite gives the whole list each time. The Task tools give one change, so their list is kept here. */
export function todoEvents(memory: Memory, tool: string, details: JsonObject, newTitle?: string): EventBody[] {
  if (tool === 'TodoWrite' && Array.isArray(details.newTodos))
    return [{ kind: 'todos', items: todoItems(details.newTodos, 'content') }];
  // A new list may start its ids again, so a new task never inherits a status.
  if (tool === 'TaskCreate' || tool === 'TaskGet')
    return mergeTasks(memory, [{ status: 'pending', ...asObject(details.task) }]);
  if (tool === 'TaskList') return mergeTasks(memory, asObjects(details.tasks));
  if (tool !== 'TaskUpdate' || details.success === false) return [];
  return mergeTasks(memory, [{ id: details.taskId, subject: newTitle, status: asObject(details.statusChange).to }]);
}

/** Also takes the client's reminders, which show tasks made by subagents or before a fork. */
export function mergeTasks(memory: Memory, reports: JsonObject[]): EventBody[] {
  let changed = false;
  for (const report of reports) {
    const id = asString(report.id);
    const known = memory.tasks.find((task) => task.id === id);
    const title = asString(report.subject) ?? known?.title;
    if (id === undefined || title === undefined) continue;
    const status = known && report.status === undefined ? known.status : taskStatusOf(report.status);
    if (known?.title === title && known.status === status) continue;
    changed = true;
    if (known) Object.assign(known, { title, status });
    else memory.tasks.push({ id, title, status });
  }
  if (!changed) return [];
  const items = memory.tasks.map(({ title, status }) => ({ title, status }));
  while (memory.tasks.length > TASKS) {
    const oldestClosed = memory.tasks.findIndex(({ status }) => status === 'done' || status === 'dropped');
    memory.tasks.splice(Math.max(oldestClosed, 0), 1);
  }
  return [{ kind: 'todos', items }];
}
