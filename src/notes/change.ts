// The one place where notes and a waiting handoff are changed, whether a change is typed or relayed from a sandbox.

import type { Context } from '../context.ts';
import { requireOneSession } from '../session/choose.ts';
import type { Session } from '../session/session.ts';
import { labelOf } from '../session/session.ts';
import type { ProjectStore } from '../store/project-store.ts';
import type { Handoff } from '../store/schemas.ts';
import type { Note } from './note.ts';
import { isPin, isTask } from './note.ts';
import type { HandoffChange, NoteChange } from './relay/format.ts';
import { findNote, requireValid } from './rules.ts';

/** Where notes are kept: a project's store, or a draft that only shows what some changes would do. */
export type Notebook = Pick<ProjectStore, 'notes' | 'writeNote' | 'removeNote'>;

export function draftOf(notes: Note[]): Notebook {
  const byId = new Map(notes.map((note) => [note.id, note]));
  return {
    notes: () => [...byId.values()],
    writeNote: (note) => void byId.set(note.id, note),
    removeNote: ({ id }) => void byId.delete(id),
  };
}

function addNote(book: Notebook, note: Note, budget: number): void {
  const notes = book.notes();
  if (notes.some(({ id }) => id === note.id)) return;
  requireValid(note, notes, budget);
  book.writeNote(note);
  try {
    // Another pin may have taken the room meanwhile. The last one written sees all the others.
    requireValid(note, book.notes(), budget);
  } catch (error) {
    book.removeNote(note);
    throw error;
  }
}

/** Applying a change a second time does nothing more. */
export function applyNoteChange(book: Notebook, change: NoteChange, at: number, { config }: Context): void {
  if (change.action === 'add') addNote(book, change.note, config.budget);
  else if (change.action === 'mark') {
    const task = findNote(book.notes().filter(isTask), change.task, 'task');
    book.writeNote({ ...task, status: change.status, changedAt: at });
  } else {
    for (const pin of book.notes().filter(isPin)) if (pin.id === change.pinId) book.removeNote(pin);
  }
}

export function handoffOf(from: Session, at: number, hours: number): Handoff {
  return { at, expiresAt: at + hours * 3_600_000, from: labelOf(from) };
}

/** `known` is a session that the change may name. It spares the search for one, and need not be on any list. */
export async function applyHandoffChange(
  project: ProjectStore,
  change: HandoffChange,
  at: number,
  context: Context,
  known?: Session,
): Promise<void> {
  if (change.action === 'cancelHandoff') return void project.takeHandoff();
  const from = change.sessionId === known?.id ? known : await requireOneSession({ session: change.sessionId }, context);
  if (from.project.id === project.id) project.leaveHandoff(handoffOf(from, at, change.hours));
}
