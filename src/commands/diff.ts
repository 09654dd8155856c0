import { resolve } from 'node:path';
import type { Command } from 'commander';
import { realPathInProject } from '../disk/real-path.ts';
import { MAX_TEXT_BYTES } from '../disk/text-file.ts';
import { Failure } from '../failure.ts';
import type { DocumentDiff } from '../session/document-diff.ts';
import { Versions } from '../session/drift.ts';
import { survey } from '../session/survey.ts';
import { paint, print, printJson, remark } from '../terminal/print.ts';
import { resolvePath } from '../text/paths.ts';
import { printable } from '../text/printable.ts';
import { examples } from './examples.ts';
import { openSession, type QueryOptions, remarkOnProblems, withSelection } from './selection.ts';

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
  } else if (state === 'same') print(printable(`${path} has not changed (${against}).`));
  else if (state === 'too large')
    print(printable(`${path} is over ${MAX_TEXT_BYTES >> 20} MB, so it is fingerprinted but not copied or compared.`));
  else print(printable(`${path} has changed or gone, but no earlier copy of it was saved.`));
}

async function showDiff(file: string | undefined, options: QueryOptions): Promise<void> {
  const { loaded, run } = await openSession(options);
  const situation = await survey(loaded, run);
  const versions = new Versions(loaded, run);
  const { diffOf } = await import('../session/document-diff.ts');
  const known = new Set([
    ...situation.snapshotPaths,
    ...versions.lists.flatMap(({ documents }) => documents.map(({ path }) => path)),
  ]);
  const diffs: DocumentDiff[] = [];
  if (file === undefined) {
    for (const path of known) if (await versions.driftOf(path, false)) diffs.push(diffOf(path, versions, situation));
  } else {
    // The transcript may spell the project through a link that the shell has resolved.
    const { root } = situation;
    const placeOf = (path: string): string => realPathInProject(root, path) ?? resolvePath('', path);
    const places = new Map([...known].map((path) => [placeOf(path), path]));
    const path = places.get(placeOf(resolve(file))) ?? places.get(placeOf(resolvePath(root, file)));
    const diff = path && diffOf(path, versions, situation);
    if (!diff || diff.state === 'no copy') {
      throw new Failure(
        `No copy of ${file} was saved for this session. After \`dogear pin FILE\`, one is saved at each session start and compaction.`,
      );
    }
    diffs.push(diff);
  }
  remarkOnProblems(run);
  if (options.json) printJson(diffs);
  else if (diffs.length === 0) print('No key document has changed since the agent or the snapshot saw it.');
  else diffs.forEach(show);
}

export function registerDiff(program: Command): void {
  withSelection(program.command('diff'))
    .description('show what changed in key documents since the agent last saw them')
    .argument('[file]')
    .addHelpText('after', examples('dogear diff', 'dogear diff docs/refunds.md'))
    .action(showDiff);
}
