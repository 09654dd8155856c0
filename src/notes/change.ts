// The one place where notes, waiting handoffs and links are changed, whether a change is typed or relayed from a sandbox.

import { existsSync } from 'node:fs';
import type { Context } from '../context.ts';
import { rootAt } from '../disk/project.ts';
import { requireOneSession } from '../session/choose.ts';
import { linkOf } from '../session/inherit.ts';
import type { Session } from '../session/session.ts';
import { labelOf } from '../session/session.ts';
import { currentTreeOf } from '../session/work-tree.ts';
import { keyOfLabel } from '../store/layout.ts';
import type { ProjectStore } from '../store/project-store.ts';
import type { Handoff } from '../store/schemas.ts';
import type { Note } from './note.ts';
import { isPin, isTask, touched } from './note.ts';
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

function addNote(book: Notebook, note: Note, { config, store, project }: Context): void {
  const chainKeys = (key: string): string[] => store.project(project.id).chainKeys(key);
  const notes = book.notes();
  if (notes.some(({ id }) => id === note.id)) return;
  requireValid(note, notes, config.budget, chainKeys);
  book.writeNote(note);
  try {
    // Another pin may have taken the room meanwhile. The last one written sees all the others.
    requireValid(note, book.notes(), config.budget, chainKeys);
  } catch (error) {
    book.removeNote(note);
    throw error;
  }
}

/** Applying a change a second time does nothing more. */
export function applyNoteChange(book: Notebook, change: NoteChange, at: number, context: Context): void {
  if (change.action === 'add') addNote(book, change.note, context);
  else if (change.action === 'mark') {
    const task = findNote(book.notes().filter(isTask), change.task, 'task');
    book.writeNote(touched({ ...task, status: change.status, changedAt: at }, change.by));
  } else {
    for (const pin of book.notes().filter(isPin)) if (pin.id === change.pinId) book.removeNote(pin);
  }
}

/** A session whose work tree was removed or moved is handed over where the command runs. */
export function handoffOf(from: Session, at: number, hours: number, { folder }: Context): Handoff {
  const tree = currentTreeOf(from);
  const root = existsSync(tree) ? tree : rootAt(folder);
  return {
    at,
    expiresAt: at + hours * 3_600_000,
    from: labelOf(from),
    root: root === from.project.root ? undefined : root,
  };
}

/**
 * `known` is the session that takes over, or whose work tree's handoff is cancelled. If it is the one that is handed
 * over, it spares the search for that, and need not be on any list.
 */
export async function applyHandoffChange(
  project: ProjectStore,
  change: HandoffChange,
  at: number,
  context: Context,
  known?: Session,
): Promise<void> {
  if (change.action === 'cancelHandoff')
    return void project.takeHandoff(known ? currentTreeOf(known) : context.project.root);
  if (change.action === 'takeOver') {
    const link = known && (await linkOf(change, at, known, context));
    // A relayed change can arrive after a later one, which then stands.
    if (!link || project.isCut(link) || at < (project.linkTo(keyOfLabel(link.to))?.at ?? 0)) return;
    project.writeLink(link);
    // The heir's own handoff was left for other work than it now holds.
    project.takeHandoffsOf(keyOfLabel(link.to), at);
    return project.takeHandoffsOf(keyOfLabel(link.from));
  }
  const from = change.sessionId === known?.id ? known : await requireOneSession({ session: change.sessionId }, context);
  if (from.project.id === project.id) project.leaveHandoff(handoffOf(from, at, change.hours, context));
}
