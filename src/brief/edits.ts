import type { Situation } from '../progress/situation.ts';
import { changedFiles } from '../progress/work.ts';
import type { FileState } from '../record/files.ts';
import { groupBy } from '../text/groups.ts';
import { nameOf } from '../text/paths.ts';
import { count } from '../text/phrases.ts';
import { type Form, type Piece, WORTH } from './fit.ts';
import { inLine, pathOf } from './notation.ts';

const FEW_FILES = 12;
const MOST_FILES = 200;

export function changeMark({ modifiedAt }: Situation, { path, change }: FileState): string {
  const exists = modifiedAt?.has(path);
  if (change === 'deleted') return exists ? ' (deleted, now back)' : ' (deleted)';
  if (exists === false) return ' (now gone)';
  return change === 'created' ? ' (new)' : '';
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
  return { text: `- Edited ${count(files.length, 'file')}${list}`, worth, leftOut };
}

export function editPieces(situation: Situation): Piece[] {
  // The plan-mode file has a line of its own.
  const files = changedFiles(situation).filter(({ path }) => path !== situation.state.plan?.path);
  if (files.length === 0) return [];
  const forms = [
    byName(situation, files, 0, WORTH.open),
    byName(situation, files, 8, WORTH.rule + 5),
    byName(situation, files, 25, WORTH.done + 4),
    byName(situation, files, 50, WORTH.done),
    byName(situation, files, 100, WORTH.detail + 3),
    byFolder(situation, files),
  ];
  return [{ forms, items: files.length }];
}
