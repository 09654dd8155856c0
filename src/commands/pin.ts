import { resolve } from 'node:path';
import type { Command } from 'commander';
import { realPathInProject } from '../documents/real-path.ts';
import { Failure } from '../failure.ts';
import { isPin, type Note } from '../record/note.ts';
import { carryOut } from '../session/carry-out.ts';
import { findNote, pinnablePath } from '../session/note-rules.ts';
import { addNote, type Desk, deskFor, type NoteOptions, newNote, notesAt } from '../session/notes.ts';
import { workTreeOf } from '../session/work-tree.ts';
import { removeNote } from '../store/notes.ts';
import { print, printJson, remark } from '../terminal/print.ts';
import { fileStats } from '../workspace/file-stats.ts';
import { examples } from './examples.ts';
import { noteLine, textAndScope, withNoteScope } from './note-options.ts';
import { printReceipt } from './receipt.ts';
import { remarkOnProblems } from './selection.ts';

const LOOKS_LIKE_A_PATH = /^[\w./\\-]+\.(?:md|mdx|txt|json|ya?ml)$/i;

function pathInProject({ project }: Desk, text: string): string | undefined {
  return realPathInProject(workTreeOf(project, process.cwd()), resolve(text));
}

function pinOf(desk: Desk, text: string, asText: boolean): Note {
  if (asText || !fileStats(text)) {
    if (!asText && LOOKS_LIKE_A_PATH.test(text))
      throw new Failure(`There is no file at ${text}. To pin those very words, add --text.`);
    return { kind: 'pin', ...newNote(desk, text) };
  }
  return { kind: 'file', ...newNote(desk, pinnablePath(workTreeOf(desk.project, process.cwd()), resolve(text), text)) };
}

async function pin(words: string[], options: NoteOptions & { text?: boolean; json?: boolean }): Promise<void> {
  const [text, scope] = textAndScope(words, options);
  const desk = await deskFor(scope);
  const pins = notesAt(desk).filter(isPin);
  remarkOnProblems(desk.run);
  if (words.length === 0 && text === '') {
    return options.json
      ? printJson(pins)
      : print(pins.map((note) => noteLine(note)).join('\n') || 'Nothing is pinned.');
  }
  const made = pinOf(desk, text, options.text ?? false);
  const twin = pins.find((note) => note.text === made.text && note.by === made.by && note.session === made.session);
  const receipt = twin ? undefined : await addNote(desk, made);
  if (made.kind === 'pin' && made.text !== text.trim()) remark('What looked like a secret was left out of the pin.');
  if (options.json) printJson(twin ?? made);
  else print(`${twin ? 'Already pinned' : 'Pinned'}: ${noteLine(twin ?? made)}`);
  printReceipt(receipt, options);
}

async function unpin(words: string[]): Promise<void> {
  const desk = await deskFor({});
  const pins = notesAt(desk).filter(isPin);
  const wanted = words.join(' ');
  const file = pins.find(({ kind, text }) => kind === 'file' && text === pathInProject(desk, wanted));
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
