import type { Command } from 'commander';
import type { NoteScope } from '../notes/author.ts';
import { addPin, listPins, removePin } from '../notes/pins.ts';
import { restoreNotes } from '../notes/set-aside.ts';
import { Failure } from '../runtime/failure.ts';
import { print, printJson, remark } from '../terminal/print.ts';
import { mentionSetAside, noteLine, printRelayLine, withAuthor, withNoteScope, wordsAndScope } from './notes.ts';
import { examples } from './options.ts';
import { withContext } from './run.ts';

type PinOptions = NoteScope & { text?: boolean; json?: boolean; restore?: boolean };

function restore(words: string[], { json, session }: PinOptions): Promise<void> {
  return withContext(async (context) => {
    if (words.length > 0 || session) throw new Failure('--restore takes no words and no session.');
    const notes = restoreNotes(context);
    if (json) printJson(notes);
    else print(notes.map((note) => noteLine(note, '', 'Restored: ')).join('\n') || 'Nothing is set aside here.');
  });
}

function pin(given: string[], options: PinOptions): Promise<void> {
  if (options.restore) return restore(given, options);
  const [words, scope] = wordsAndScope(given, options);
  const text = words.join(' ');
  return withAuthor(scope, async (author) => {
    mentionSetAside(author.context);
    // `task` and `guard` have a `list`, so people type it here too.
    if (words.length === 0 || (text === 'list' && !options.text)) {
      const pins = listPins(author);
      return options.json
        ? printJson(pins)
        : print(pins.map((note) => noteLine(note)).join('\n') || 'Nothing is pinned.');
    }
    const { note, isNew, relayLine } = await addPin(author, words, options.text);
    if (note.kind === 'pin' && note.text !== text.trim()) remark('What looked like a secret was left out of the pin.');
    if (options.json) printJson(note);
    else print(noteLine(note, '', isNew ? 'Pinned: ' : 'Already pinned: '));
    printRelayLine(relayLine, options);
  });
}

function unpin(words: string[]): Promise<void> {
  return withAuthor({}, async (author) => {
    const { note, relayLine } = await removePin(author, words.join(' '));
    print(noteLine(note, '', 'Unpinned: '));
    printRelayLine(relayLine);
  });
}

export function registerPin(program: Command): void {
  withNoteScope(program.command('pin'))
    .description('put a rule, fact, dead end or file in every brief; with no words, list the pins')
    .argument('[text...]', 'the words, or the path of a file in the project')
    .option('--text', 'take the words as text even if they name a file')
    .option('--restore', 'take back the pins and tasks of an earlier folder at this path')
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
