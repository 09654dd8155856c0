import type { Situation } from '../progress/situation.ts';
import { changedFiles, undoneFiles } from '../progress/work.ts';
import type { FileState } from '../record/files.ts';
import { groupBy } from '../text/groups.ts';
import { nameOf } from '../text/paths.ts';
import { count, listSome } from '../text/phrases.ts';
import { type Form, type Piece, WORTH } from './fit.ts';
import { inLine, pathOf } from './notation.ts';

const FEW_FILES = 12;
const MOST_FILES = 200;

export function changeMark({ modifiedAt }: Situation, { path, change, undone, rewound }: FileState): string {
  if (undone) return ` (${undone.how})`;
  if (rewound?.stands) return change === 'deleted' ? ' (deleted in a rewound turn)' : ' (in a rewound turn)';
  const exists = modifiedAt?.has(path);
  if (change === 'deleted') return exists ? ' (deleted, now back)' : ' (deleted)';
  if (exists === false) return ' (now gone)';
  return change === 'created' ? ' (new)' : '';
}

/** The record of a very long session keeps only its latest files. */
export function countFiles(amount: number, thinned: boolean): string {
  return `${thinned ? 'at least ' : ''}${count(amount, 'file')}`;
}

function labelOf(situation: Situation, file: FileState): string {
  return inLine(nameOf(file.path)) + changeMark(situation, file);
}

function byFolder(situation: Situation, files: FileState[]): Form {
  const folders = groupBy(files.slice(-MOST_FILES), ({ path }) => pathOf(situation, path).replace(/[^/]*$/, ''));
  const [loose, lines]: [string[], string[]] = [[], []];
  for (const [folder, group] of folders) {
    const labels = group.map((file) => labelOf(situation, file));
    if (folder && group.length > 1) lines.push(`- Edited in ${folder}: ${labels.join(', ')}`);
    else loose.push(...labels.map((label) => folder + label));
  }
  return {
    text: [...lines, ...(loose.length ? [`- Edited: ${loose.join(', ')}`] : [])].join('\n'),
    worth: files.length <= FEW_FILES ? WORTH.detail : WORTH.spare,
    leftOut: Math.max(0, files.length - MOST_FILES),
  };
}

function byName(situation: Situation, files: FileState[], most: number, worth: number): Form {
  const shown = files.slice(Math.max(0, files.length - most));
  const alike = groupBy(shown, (file) => labelOf(situation, file).replace(/ \(new\)$/, ''));
  const names = [...alike].map(([name, { length }]) => (length > 1 ? `${name} (${length})` : name));
  const leftOut = files.length - shown.length;
  const list = names.length ? `${leftOut ? ', most lately' : ''}: ${names.join(', ')}` : '';
  return { text: `- Edited ${countFiles(files.length, situation.state.filesThinned)}${list}`, worth, leftOut };
}

/** The summary may well speak of these edits as if they stood. */
function undonePieces(situation: Situation): Piece[] {
  const files = undoneFiles(situation).reverse();
  const labels = files.map((file) => pathOf(situation, file.path) + changeMark(situation, file));
  const formOf = (most: number, worth: number): Form => ({
    text: `- Edits no longer in the work tree: ${listSome(labels, most)}`,
    worth,
    leftOut: Math.max(0, files.length - most),
  });
  return files.length ? [{ forms: [formOf(3, WORTH.open), formOf(FEW_FILES, WORTH.detail)], items: files.length }] : [];
}

export function editPieces(situation: Situation): Piece[] {
  // The plan-mode file has a line of its own.
  const files = changedFiles(situation).filter(({ path }) => path !== situation.state.plan?.path);
  if (files.length === 0) return undonePieces(situation);
  const forms = [
    byName(situation, files, 0, WORTH.open),
    byName(situation, files, 8, WORTH.rule + 5),
    byName(situation, files, 25, WORTH.done + 4),
    byName(situation, files, 50, WORTH.done),
    byName(situation, files, 100, WORTH.detail + 3),
    byFolder(situation, files),
  ];
  return [{ forms, items: files.length }, ...undonePieces(situation)];
}
