// Pins and hand-kept tasks, one file each, so that writers at the same moment cannot lose one another's.
import { type Note, NoteSchema } from '../notes/note.ts';
import { readCutoffs } from './cutoffs.ts';
import { namesIn, remove, StoredFile } from './files.ts';
import { projectsFolder } from './layout.ts';

function noteFile(projectId: string, name: string): StoredFile<Note> {
  return new StoredFile(projectsFolder(projectId, 'notes', name), NoteSchema, 'durable');
}

/** The project's notes and those of all its sessions, oldest first. */
export function readNotes(projectId: string, problems: string[]): Note[] {
  const names = namesIn(projectsFolder(projectId, 'notes')).filter((name) => name.endsWith('.json'));
  const cutoffOf = readCutoffs();
  return names
    .flatMap((name) => noteFile(projectId, name).read(problems) ?? [])
    .filter(({ at, session }) => at > cutoffOf(projectId, session))
    .sort((a, b) => a.at - b.at);
}

export function notesFor(notes: Note[], sessionKey: string | undefined): Note[] {
  return notes.filter(({ session }) => session === undefined || session === sessionKey);
}

export function writeNote(projectId: string, note: Note): void {
  noteFile(projectId, `${note.id}.json`).write(note);
}

export function removeNote(projectId: string, { id }: Note): void {
  remove(noteFile(projectId, `${id}.json`).path);
}
