// The pins and tasks of a folder that was at this project's path before. It may have been deleted and cloned again, or
// moved to where no hook has run yet. Only the user knows which.

import type { Context } from '../context.ts';
import { setAsideAt } from '../store/moves/places.ts';
import type { ProjectStore } from '../store/project-store.ts';
import type { Note } from './note.ts';
import { notesFor } from './note.ts';
import { isSameNote } from './rules.ts';

/** Those from before a reset of this project stay forgotten. */
export function notesSetAside({ store, project }: Context): { note: Note; from: ProjectStore }[] {
  const { cutoff } = store.project(project.id);
  return setAsideAt(store, project).flatMap((from) =>
    notesFor(from.notes(), []).flatMap((note) => (note.at > cutoff ? { note, from } : [])),
  );
}

export function restoreNotes(context: Context): Note[] {
  const project = context.store.project(context.project.id);
  return notesSetAside(context).map(({ note, from }) => {
    const same = notesFor(project.notes(), []).find((own) => isSameNote(own, note));
    if (!same) project.writeNote(note);
    from.removeNote(note);
    return same ?? note;
  });
}
