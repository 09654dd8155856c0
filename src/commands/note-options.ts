// What `pin` and `task` share.
import { type Command, Option } from 'commander';
import type { Note } from '../notes/note.ts';
import { type Desk, deskFor, type NoteOptions, notesAt } from '../session/notes.ts';
import { paint } from '../terminal/print.ts';
import { oneLine } from '../text/printable.ts';
import { remarkOnProblems } from './selection.ts';

export function withNoteScope(command: Command): Command {
  return command
    .addOption(new Option('--session [id]', 'for one session only: the default for an agent').conflicts('project'))
    .option('--project', 'for every session of the project: the default for a person');
}

/** In `--session "some text"`, the text lands where the optional id would be. One plain word there is an id. */
export function wordsAndScope(words: string[], options: NoteOptions): [string[], NoteOptions] {
  const { session } = options;
  if (words.length > 0 || typeof session !== 'string' || /^[\w-]+$/.test(session)) return [words, options];
  return [[session], { session: true }];
}

/** A broken configuration is named before anything is stored, since its secret patterns are not in force. */
export async function openDesk(options: NoteOptions): Promise<[Desk, Note[]]> {
  const desk = await deskFor(options);
  const notes = notesAt(desk);
  remarkOnProblems(desk.run);
  return [desk, notes];
}

export function noteLine({ id, text, by, session }: Note, mark = ''): string {
  const remarks = [by === 'agent' && 'by an agent', session && `session ${session.slice(-8)}`]
    .filter(Boolean)
    .join(', ');
  return `${paint('dim', id)}  ${mark}${oneLine(text)}${remarks && paint('dim', `  (${remarks})`)}`;
}
