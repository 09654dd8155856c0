import * as v from 'valibot';
import { TASK_STATUSES } from '../record/events.ts';

const note = {
  id: v.pipe(v.string(), v.regex(/^[0-9a-f]+$/)),
  at: v.number(),
  by: v.picklist(['user', 'agent']),
  /** The key of the one session that it belongs to. Without it, it is the project's. */
  session: v.optional(v.string()),
};

/** What people and agents enter by hand. */
export const NoteSchema = v.variant('kind', [
  v.object({ kind: v.literal('pin'), ...note, text: v.string() }),
  /** `text` is the path, relative to the project. */
  v.object({ kind: v.literal('file'), ...note, text: v.string() }),
  v.object({
    kind: v.literal('task'),
    ...note,
    text: v.string(),
    status: v.picklist(TASK_STATUSES),
    changedAt: v.number(),
    /** The keys of the sessions that added or marked a task of the project. */
    touchedBy: v.optional(v.array(v.string())),
  }),
]);

export type Note = v.InferOutput<typeof NoteSchema>;
export type TaskNote = Extract<Note, { kind: 'task' }>;

export function isPin(note: Note): boolean {
  return note.kind !== 'task';
}

export function isTask(note: Note): note is TaskNote {
  return note.kind === 'task';
}

/** The project's own notes, and those of one chain of sessions. */
export function notesFor(notes: Note[], sessionKeys: string[]): Note[] {
  return notes.filter(({ session }) => session === undefined || sessionKeys.includes(session));
}

/** Notes that a session has had a hand in a task of the project, which makes it a part of that session's report. */
export function touched(task: TaskNote, sessionKey: string | undefined): TaskNote {
  if (task.session !== undefined || sessionKey === undefined) return task;
  return { ...task, touchedBy: [...new Set([...(task.touchedBy ?? []), sessionKey])] };
}
