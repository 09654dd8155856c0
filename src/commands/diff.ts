import type { Command } from 'commander';
import { MAX_TEXT_BYTES, notUtf8 } from '../disk/text-file.ts';
import type { DocumentDiff } from '../documents/diff.ts';
import { documentDiffs } from '../documents/diff.ts';
import { gatherSituation } from '../situation/gather.ts';
import { paint, print, printJson, remark, say } from '../terminal/print.ts';
import { printable } from '../text/printable.ts';
import type { QueryOptions } from './options.ts';
import { examples, withSelection } from './options.ts';
import { openSession, withSession } from './run.ts';

const COLOURS: Record<string, 'green' | 'red' | 'cyan'> = { '+': 'green', '-': 'red', '@': 'cyan' };

function coloured(diff: string): string {
  const lineOf = (line: string): string => {
    const colour = COLOURS[line.charAt(0)];
    return colour ? paint(colour, line) : printable(line);
  };
  return diff.replace(/\n$/, '').split('\n').map(lineOf).join('\n');
}

function show({ path, state, against, text = '' }: DocumentDiff): void {
  if (state === 'changed') print(coloured(text));
  else if (state === 'gone') {
    // The remark goes to stderr, so that the copy can be sent to a file.
    remark(`${path} is gone. This is the saved copy (${against}), with secrets left out:`);
    print(printable(text).trimEnd());
  } else if (state === 'same') say(printable(`${path} has not changed (${against}).`));
  else if (state === 'too large')
    say(printable(`${path} is over ${MAX_TEXT_BYTES >> 20} MB, so it is fingerprinted but not copied or compared.`));
  else if (state === 'not UTF-8') say(printable(notUtf8(path)));
  else say(printable(`${path} has changed or gone, but no earlier copy of it was saved.`));
}

function showDiff(file: string | undefined, options: QueryOptions): Promise<void> {
  return withSession(options, async (session, context) => {
    const loaded = await openSession(session, options, context);
    const diffs = await documentDiffs(file, loaded, await gatherSituation(loaded, context), context);
    if (options.json) printJson(diffs);
    else if (diffs.length === 0) say('No key document has changed since the agent or the snapshot saw it.');
    else diffs.forEach(show);
  });
}

export function registerDiff(program: Command): void {
  withSelection(program.command('diff'))
    .description('show what changed in key documents since the agent last saw them')
    .argument('[file]')
    .addHelpText('after', examples('dogear diff', 'dogear diff docs/refunds.md'))
    .action(showDiff);
}
