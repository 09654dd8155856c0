// What `pin` and `task` share.
import { type Command, Option } from 'commander';
import type { Note } from '../record/note.ts';
import type { NoteOptions } from '../session/notes.ts';
import { paint } from '../terminal/print.ts';
import { oneLine } from '../text/printable.ts';

export function withNoteScope(command: Command): Command {
  return command
    .addOption(new Option('--session [id]', 'for one session only: the default for an agent').conflicts('project'))
    .option('--project', 'for every session of the project: the default for a person');
}

/** In `--session "some text"`, the text lands where the optional id would be. */
export function textAndScope(words: string[], options: NoteOptions): [string, NoteOptions] {
  if (words.length > 0 || typeof options.session !== 'string') return [words.join(' '), options];
  return [options.session, { session: true }];
}

export function noteLine({ id, text, by, session }: Note, mark = ''): string {
  const remarks = [by === 'agent' && 'by an agent', session && `session ${session.slice(-8)}`]
    .filter(Boolean)
    .join(', ');
  return `${paint('dim', id)}  ${mark}${oneLine(text)}${remarks && paint('dim', `  (${remarks})`)}`;
}
