import type { EventBody } from '../../record/events.ts';
import { asObject, asObjects, asString, type JsonObject } from '../../text/json.ts';
import { taskStatusOf, todoItems } from '../shared/results.ts';
import type { Call, Memory, Task } from './memory.ts';
import { LEAD } from './senders.ts';

const TASKS = 100;

/** TodoWrite gives the whole list each time. The Task tools give one change, so their list is kept here. */
export function todoEvents(memory: Memory, call: Call, details: JsonObject): EventBody[] {
  if (details.success === false) return [];
  switch (call.tool) {
    case 'TodoWrite':
      return Array.isArray(details.newTodos) ? [{ kind: 'todos', items: todoItems(details.newTodos, 'content') }] : [];
    case 'TaskCreate':
      return createTask(memory, asObject(details.task));
    case 'TaskGet':
      return setTasks(memory, updated(memory.tasks, asObject(details.task)));
    case 'TaskList':
      // The client clears a list once all of it is done, which undoes none of the work.
      return Array.isArray(details.tasks) && (details.tasks.length > 0 || !memory.tasks.every(isClosed))
        ? listTasks(memory, asObjects(details.tasks))
        : [];
    case 'TaskUpdate': {
      // The result names no change when another agent has made it already.
      const status = asObject(details.statusChange).to ?? call.update?.status;
      return setTasks(memory, updated(memory.tasks, { ...call.update, id: details.taskId, status }));
    }
    // A team has a list of its own.
    case 'TeamCreate':
    case 'TeamDelete':
      return setTasks(memory, []);
    default:
      return [];
  }
}

/** The whole list, as TaskList and the client's reminders show it, with tasks made by other agents or before a fork. */
export function listTasks(memory: Memory, reports: JsonObject[]): EventBody[] {
  return setTasks(
    memory,
    reports.flatMap((report) => updated([], report)),
  );
}

/** A task starts a new list if its id is in use, or if the last list was finished before this request. */
function createTask(memory: Memory, task: JsonObject): EventBody[] {
  const isNewList =
    memory.tasks.some(({ id }) => id === task.id) || (memory.tasksAreOld && memory.tasks.every(isClosed));
  return setTasks(memory, updated(isNewList ? [] : memory.tasks, task));
}

function isClosed({ status }: Task): boolean {
  return status === 'done' || status === 'dropped';
}

function updated(tasks: Task[], report: JsonObject): Task[] {
  const id = asString(report.id);
  const known = tasks.find((task) => task.id === id);
  const title = asString(report.subject) ?? known?.title;
  if (id === undefined || title === undefined) return tasks;
  const status = known && report.status === undefined ? known.status : taskStatusOf(report.status);
  const task = { id, title, status, owner: (asString(report.owner) ?? known?.owner) || undefined };
  return known ? tasks.map((other) => (other === known ? task : other)) : [...tasks, task];
}

function setTasks(memory: Memory, tasks: Task[]): EventBody[] {
  if (JSON.stringify(tasks) === JSON.stringify(memory.tasks)) return [];
  const self = memory.agentName ?? (memory.sidechain ? undefined : LEAD);
  const items = tasks.map(({ title, status, owner }) => ({ title, status, owner: owner === self ? undefined : owner }));
  while (tasks.length > TASKS) tasks.splice(Math.max(tasks.findIndex(isClosed), 0), 1);
  Object.assign(memory, { tasks, tasksAreOld: false });
  return [{ kind: 'todos', items }];
}
