// The rules for what people and agents enter by hand.
import { randomBytes } from 'node:crypto';
import { pinAllowance, pinBytes } from '../brief/pins.ts';
import { Failure } from '../failure.ts';
import { isPin, type Note } from '../record/note.ts';
import { notesFor, readNotes, removeNote, writeNote } from '../store/notes.ts';
import { oneLine } from '../text/printable.ts';
import { type Project, projectAt } from '../workspace/project.ts';
import { callingHosts, chooseOneSession } from './choose.ts';
import { keyOf, type Run, startRun } from './session.ts';

export interface NoteOptions {
  /** True for the current session, or an id. */
  session?: string | true;
  project?: boolean;
}

/** Who is writing, and where it goes. */
export interface Desk {
  project: Project;
  run: Run;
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
  return { project, run: await startRun(project), by, session: session && keyOf(session) };
}

/** A person sees the notes of every session, and an agent those of its own. */
export function notesAt({ project, run, by, session }: Desk): Note[] {
  const notes = readNotes(project.id, run.problems).map((note) => ({ ...note, text: run.redact(note.text) }));
  return by === 'user' && session === undefined ? notes : notesFor(notes, session);
}

export function newNote({ by, session, run }: Desk, text: string): Pick<Note, 'id' | 'at' | 'by' | 'session' | 'text'> {
  if (text.trim() === '') throw new Failure('The text is empty.');
  return { id: randomBytes(3).toString('hex'), at: Date.now(), by, session, text: run.redact(text.trim()) };
}

/** The bytes that pins take in the fullest brief that this one would be part of. */
function bytesWith(pin: Note, notes: Note[]): number {
  const pins = [...notes.filter((note) => isPin(note) && note.id !== pin.id), pin];
  const sessions = pin.session ? [pin.session] : [...new Set(pins.map(({ session }) => session))];
  return Math.max(...sessions.map((session) => pinBytes(notesFor(pins, session))));
}

export function requireRoomFor(pin: Note, projectId: string, budget: number): void {
  const [needed, allowed] = [bytesWith(pin, readNotes(projectId, [])), pinAllowance(budget)];
  if (needed <= allowed) return;
  throw new Failure(
    `This pin does not fit: pins would take ${needed} bytes, and may take ${allowed}, a third of the brief. Shorten it, unpin another, pin a file, or raise "budget" in .dogear.json.`,
  );
}

export function saveNote({ project, run }: Pick<Desk, 'project' | 'run'>, note: Note): void {
  const check = (): void => (isPin(note) ? requireRoomFor(note, project.id, run.config.budget) : undefined);
  check();
  writeNote(project.id, note);
  try {
    // Another pin may have taken the room meanwhile. The last one written sees all the others.
    check();
  } catch (error) {
    removeNote(project.id, note);
    throw error;
  }
}

/** By its id, its whole text, or words that only it holds. */
export function findNote<T extends Note>(notes: T[], wanted: string, noun: 'pin' | 'task'): T {
  const words = oneLine(wanted).toLowerCase();
  const tests = [
    ({ id }: T) => id === words,
    ({ text }: T) => oneLine(text).toLowerCase() === words,
    ({ text }: T) => words.length >= 3 && oneLine(text).toLowerCase().includes(words),
  ];
  const [first, ...others] = tests.map((test) => notes.filter(test)).find(({ length }) => length) ?? [];
  if (!first)
    throw new Failure(`No ${noun} matches "${oneLine(wanted)}". \`dogear ${noun}\` lists them with their ids.`);
  if (others.length === 0) return first;
  const lines = [first, ...others].map(({ id, text }) => `  ${id}  ${oneLine(text)}`);
  throw new Failure(`Several ${noun}s match. Name one by its id:\n${lines.join('\n')}`);
}
