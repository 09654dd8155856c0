import { resolve } from 'node:path';
import type { Command } from 'commander';
import { workTreeOf } from '../disk/project.ts';
import { realPathInProject } from '../disk/real-path.ts';
import { isPin, type Note } from '../notes/note.ts';
import { carryOut } from '../session/carry-out.ts';
import { findNote, isTwin } from '../session/note-rules.ts';
import { addNote, type Desk, type NoteOptions, newNote } from '../session/notes.ts';
import { pinnedFileIn } from '../session/pin-target.ts';
import { removeNote } from '../store/notes.ts';
import { print, printJson, remark } from '../terminal/print.ts';
import { examples } from './examples.ts';
import { noteLine, openDesk, withNoteScope, wordsAndScope } from './note-options.ts';
import { printReceipt } from './receipt.ts';

function rootOf({ project }: Desk): string {
  return workTreeOf(project, process.cwd());
}

async function pin(given: string[], options: NoteOptions & { text?: boolean; json?: boolean }): Promise<void> {
  const [words, scope] = wordsAndScope(given, options);
  const text = words.join(' ');
  const [desk, notes] = await openDesk(scope);
  const pins = notes.filter(isPin);
  // `task` and `guard` have a `list`, so people type it here too.
  if (words.length === 0 || (text === 'list' && !options.text)) {
    return options.json
      ? printJson(pins)
      : print(pins.map((note) => noteLine(note)).join('\n') || 'Nothing is pinned.');
  }
  const file = options.text ? undefined : pinnedFileIn(rootOf(desk), words);
  const made: Note = { kind: file ? 'file' : 'pin', ...newNote(desk, file ?? text) };
  const twin = pins.find((note) => isTwin(note, made));
  const receipt = twin ? undefined : await addNote(desk, made);
  if (made.kind === 'pin' && made.text !== text.trim()) remark('What looked like a secret was left out of the pin.');
  if (options.json) printJson(twin ?? made);
  else print(`${twin ? 'Already pinned' : 'Pinned'}: ${noteLine(twin ?? made)}`);
  printReceipt(receipt, options);
}

async function unpin(words: string[]): Promise<void> {
  const [desk, notes] = await openDesk({});
  const pins = notes.filter(isPin);
  const wanted = words.join(' ');
  const file = pins.find(
    ({ kind, text }) => kind === 'file' && text === realPathInProject(rootOf(desk), resolve(wanted)),
  );
  const note = file ?? findNote(pins, wanted, 'pin');
  const receipt = await carryOut(desk, { action: 'unpin', pinId: note.id }, () => removeNote(desk.project.id, note));
  print(`Unpinned: ${noteLine(note)}`);
  printReceipt(receipt);
}

export function registerPin(program: Command): void {
  withNoteScope(program.command('pin'))
    .description('put a rule, fact, dead end or file in every brief; with no words, list the pins')
    .argument('[text...]', 'the words, or the path of a file in the project')
    .option('--text', 'take the words as text even if they name a file')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples(
        'dogear pin "Never touch src/legacy/"',
        'dogear pin docs/refunds.md',
        'dogear pin --session "The flaky test is not a timeout"',
      ),
    )
    .action(pin);
  program
    .command('unpin')
    .description('remove a pin')
    .argument('<pin...>', 'its id, its file, or words from it')
    .addHelpText('after', examples('dogear unpin 3fa91c', 'dogear unpin legacy'))
    .action(unpin);
}
