import type { TaskStatus } from '../../record/events.ts';
import { asObject, asObjects, asString, type JsonObject } from '../../text/json.ts';
import type { PlanItem } from './plan.ts';
import { statusOfField } from './status-words.ts';
import { plainTitle } from './titles.ts';

/** `userStories` is Ralph's, `tasks` and `subtasks` are Taskmaster's, `todos` is Cursor's. */
const LISTS = ['userStories', 'stories', 'tasks', 'subtasks', 'todos', 'features', 'phases', 'steps', 'items'];
/** YAML aliases can make a list hold itself, or repeat one a billion times. */
const MAX_DEPTH = 10;

/** The tasks in data: a list of them, an object with such a list, or Taskmaster's object of tags with one each. */
export function taskItems(data: unknown): PlanItem[] {
  const seen = new Set<JsonObject>();
  const direct = itemsOf(Array.isArray(data) ? asObjects(data) : listIn(asObject(data)), 0, seen);
  if (direct.length > 0) return direct;
  return Object.values(asObject(data)).flatMap((tag) => itemsOf(asObjects(asObject(tag).tasks), 0, seen));
}

function listIn(holder: JsonObject): JsonObject[] {
  return LISTS.flatMap((key) => asObjects(holder[key]));
}

function itemsOf(tasks: JsonObject[], depth: number, seen: Set<JsonObject>): PlanItem[] {
  if (depth > MAX_DEPTH) return [];
  const isTaskList = tasks.some((task) => statusOf(task));
  return tasks.flatMap((task) => {
    if (seen.has(task)) return [];
    seen.add(task);
    const texts = [task.title, task.content, task.name, task.subject, task.description, task.details];
    const [title, ...more] = texts.map(asString).filter((text) => text?.trim());
    if (!isTaskList || !title) return itemsOf(listIn(task), depth, seen);
    const item: PlanItem = { title: plainTitle(title), status: statusOf(task) ?? 'open', depth };
    if (more.length > 0) item.body = more.join('\n');
    return [item, ...itemsOf(listIn(task), depth + 1, seen)];
  });
}

function statusOf(task: JsonObject): TaskStatus | undefined {
  const flag = task.passes ?? task.done ?? task.completed;
  if (flag === true) return 'done';
  const status = statusOfField(asString(task.status) ?? '');
  // Work that is called done but does not pass is still open.
  return flag === false && (status ?? 'done') === 'done' ? 'open' : status;
}
