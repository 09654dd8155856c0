// Where the notes that people and agents enter by hand go.

import { randomBytes } from 'node:crypto';
import { type Project, projectAt } from '../disk/project.ts';
import type { Note } from '../notes/note.ts';
import { notesFor, readNotes, removeNote, writeNote } from '../store/notes.ts';
import { type Backlog, backlogOf, carryOut } from './carry-out.ts';
import { callingHosts, chooseOneSession } from './choose.ts';
import { requireValid } from './note-rules.ts';
import { withReceipts } from './receipts.ts';
import { keyOf, startRun } from './session.ts';

export interface NoteOptions {
  /** True for the current session, or an id. */
  session?: string | true;
  project?: boolean;
}

/** Who is writing, and where it goes. */
export interface Desk extends Backlog {
  project: Project;
  by: Note['by'];
  /** The key of the session that new notes belong to. */
  session?: string;
}

export async function deskFor(options: NoteOptions): Promise<Desk> {
  const by = callingHosts().length ? 'agent' : 'user';
  const forSession = options.session !== undefined || (by === 'agent' && !options.project);
  const session = forSession
    ? await chooseOneSession({ session: options.session === true ? undefined : options.session })
    : undefined;
  const project = session?.project ?? projectAt(process.cwd());
  return { project, ...(await backlogOf(project, await startRun(project))), by, session: session && keyOf(session) };
}

function allNotes({ project, run, holders }: Desk): Note[] {
  return holders.reduce((notes, holder) => withReceipts(notes, holder, run), readNotes(project.id, run.problems));
}

/** A person sees the notes of every session, and an agent those of its own. */
export function notesAt(desk: Desk): Note[] {
  const { run, by, session } = desk;
  const notes = allNotes(desk).map((note) => ({ ...note, text: run.redact(note.text) }));
  return by === 'user' && session === undefined ? notes : notesFor(notes, session);
}

export function newNote({ by, session, run }: Desk, text: string): Pick<Note, 'id' | 'at' | 'by' | 'session' | 'text'> {
  return { id: randomBytes(3).toString('hex'), at: Date.now(), by, session, text: run.redact(text.trim()) };
}

/** Returns the receipt to print if the store may not be written from here. */
export function addNote(desk: Desk, note: Note): Promise<string | undefined> {
  const { project, run } = desk;
  requireValid(note, allNotes(desk), run.config.budget);
  return carryOut(desk, { action: 'add', note }, () => {
    writeNote(project.id, note);
    try {
      // Another pin may have taken the room meanwhile. The last one written sees all the others.
      requireValid(note, readNotes(project.id, []), run.config.budget);
    } catch (error) {
      removeNote(project.id, note);
      throw error;
    }
  });
}
