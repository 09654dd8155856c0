// What `pin`, `task` and `handoff` share.

import type { Command } from 'commander';
import { Option } from 'commander';
import type { Context } from '../context.ts';
import type { Author, NoteScope } from '../notes/author.ts';
import { authorOf } from '../notes/author.ts';
import type { Note } from '../notes/note.ts';
import { notesSetAside } from '../notes/set-aside.ts';
import { paint, remark } from '../terminal/print.ts';
import { wrapped } from '../terminal/width.ts';
import { oneLine } from '../text/printable.ts';
import { withContext } from './run.ts';

export function withNoteScope(command: Command): Command {
  return command
    .addOption(new Option('--session [id]', 'for one session only: the default for an agent').conflicts('project'))
    .option('--project', 'for every session of the project: the default for a person');
}

/** In `--session "some text"`, the text lands where the optional id would be. One plain word there is an id. */
export function wordsAndScope(words: string[], scope: NoteScope): [string[], NoteScope] {
  const { session } = scope;
  if (words.length > 0 || typeof session !== 'string' || /^[\w-]+$/.test(session)) return [words, scope];
  return [[session], { session: true }];
}

export function withAuthor(scope: NoteScope, command: (author: Author) => void | Promise<void>): Promise<void> {
  return withContext(async (context) => command(await authorOf(scope, process.argv.slice(2), context)));
}

export function noteLine({ id, text, by, session }: Note, mark = '', lead = ''): string {
  const remarks = [by === 'agent' && 'by an agent', session && `session ${session.slice(-8)}`]
    .filter(Boolean)
    .join(', ');
  const line = `${lead}${paint('dim', id)}  ${mark}${oneLine(text)}${remarks && paint('dim', `  (${remarks})`)}`;
  return wrapped(line, id.length + 2);
}

/** With `--json` it goes to stderr, which hosts log as well. */
export function printRelayLine(line: string | undefined, { json }: { json?: boolean } = {}): void {
  if (!line) return;
  // A hook must find the line whole, so it is never wrapped.
  (json ? process.stderr : process.stdout).write(
    `The store is read-only here, so a hook saves this from the line below. Do not filter it out.\n${line}\n`,
  );
}

export function mentionSetAside(context: Context): void {
  if (notesSetAside(context).length > 0)
    remark('An earlier folder here left pins or tasks. `dogear pin --restore` gets them.');
}
