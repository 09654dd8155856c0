// The work behind `dogear task`.

import { isUnfinished } from '../progress/tasks.ts';
import type { TaskStatus } from '../record/events.ts';
import { keyOf } from '../session/session.ts';
import type { Author, NoteResult } from './author.ts';
import { makeChange, newNote, visibleNotes } from './author.ts';
import type { TaskNote } from './note.ts';
import { isTask, touched } from './note.ts';
import { isAddingTask, relayLineFrom } from './relay/send.ts';
import { findNote, isSameNote } from './rules.ts';

export function listTasks(author: Author): TaskNote[] {
  return visibleNotes(author).filter(isTask);
}

function callerOf({ relay }: Author): string | undefined {
  return relay.caller && keyOf(relay.caller);
}

export async function addTask(author: Author, title: string): Promise<NoteResult<TaskNote>> {
  const made = newNote(author, title);
  const note = touched({ kind: 'task', ...made, status: 'open', changedAt: made.at }, callerOf(author));
  // An agent that has lost its context may well add a task again.
  const same = listTasks(author).find((task) => isUnfinished({ ...task, title: task.text }) && isSameNote(task, note));
  if (same) return { note: same };
  return { note, relayLine: await makeChange(author, { action: 'add', note }, note.at) };
}

/** `wanted` is the task's id, or words from its title. The result has no note when the task is itself still being relayed. */
export async function markTask(
  author: Author,
  wanted: string,
  status: TaskStatus,
): Promise<Partial<NoteResult<TaskNote>>> {
  const { context, relay } = author;
  const at = context.clock.now();
  const by = callerOf(author);
  if (relay.caller && context.store.isReadOnly() && (await isAddingTask(relay.caller, context)))
    return { relayLine: relayLineFrom(relay.caller, { action: 'mark', task: wanted, status, by }, at) };
  const note = { ...findNote(listTasks(author), wanted, 'task'), status, changedAt: at };
  return { note, relayLine: await makeChange(author, { action: 'mark', task: note.id, status, by }, at) };
}
