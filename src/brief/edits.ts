import { workedFiles } from '../progress/scratch.ts';
import type { Situation } from '../progress/situation.ts';
import { undoneFiles } from '../progress/work.ts';
import type { FileState } from '../record/files.ts';
import { groupBy } from '../text/groups.ts';
import { lastMentions } from '../text/mentions.ts';
import { count, listSome } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { type Form, type Piece, piece, WORTH } from './fit.ts';
import { listPaths, pathOf } from './notation.ts';

const FEW_FILES = 12;
const MOST_FILES = 60;

export function changeMark(
  { modifiedAt }: Situation,
  { path, change, undone, lastUndone, rewound }: FileState,
): string {
  if (undone) return ` (${undone.how})`;
  if (lastUndone) return ` (its last edit is ${lastUndone})`;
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
  return pathOf(situation, file.path) + changeMark(situation, file);
}

/** The summary may well speak of these edits as if they stood. */
function undonePieces(situation: Situation): Piece[] {
  const files = undoneFiles(situation).reverse();
  const labels = files.map((file) => labelOf(situation, file));
  const formOf = (most: number, worth: number): Form => ({
    text: `- Edits no longer in the work tree: ${listSome(labels, most)}`,
    worth,
    leftOut: Math.max(0, files.length - most),
  });
  return files.length ? [{ forms: [formOf(3, WORTH.open), formOf(FEW_FILES, WORTH.detail)], items: files.length }] : [];
}

/** The disk shows something of this file that no summary knows. */
function isSurprising({ modifiedAt }: Situation, { path, change, lastUndone, rewound }: FileState): boolean {
  return Boolean(lastUndone ?? rewound?.stands) || modifiedAt?.has(path) === (change === 'deleted');
}

/** Where git cannot say whether these edits came along, they are told apart from those of the branch in hand. */
function earlierBranchPieces(situation: Situation, files: FileState[]): Piece[] {
  return [...groupBy(files, ({ earlierBranch = '' }) => earlierBranch)].map(([branch, group]) => {
    const labels = group.map((file) => labelOf(situation, file)).reverse();
    const text = `- Edited on ${oneLine(branch)}, which the session then left: ${listSome(labels, 3)}`;
    return piece(text, WORTH.done, group.length);
  });
}

/** All are counted, and those that the summary lacks are named. */
export function editPieces(situation: Situation): Piece[] {
  const { state, summary } = situation;
  // The plan-mode file has a line of its own.
  const worked = workedFiles(situation).filter(({ path }) => path !== state.plan?.path);
  const mayBeLeft = ({ earlierBranch }: FileState): boolean => !situation.git && earlierBranch !== undefined;
  const files = worked.filter((file) => !mayBeLeft(file));
  const others = [...earlierBranchPieces(situation, worked.filter(mayBeLeft)), ...undonePieces(situation)];
  if (files.length === 0) return others;
  const latest = files.slice(-MOST_FILES * 2).reverse();
  const mentions = lastMentions(
    summary.text,
    latest.map(({ path }) => path),
  );
  // The last are the first to be named.
  const lacking = files
    .filter((file) => !mentions.has(file.path) || isSurprising(situation, file))
    .sort((a, b) => Number(a.lastUndone !== undefined) - Number(b.lastUndone !== undefined));
  const formOf = (most: number, worth: number): Form => {
    const labels = lacking.slice(Math.max(0, lacking.length - most)).map((file) => labelOf(situation, file));
    const total = `- Edited ${countFiles(files.length, state.filesThinned)}`;
    const lead = labels.length === files.length ? '- Edited:' : `${total}, among them`;
    return {
      text: labels.length ? `${lead} ${listPaths(labels)}` : total,
      worth,
      leftOut: lacking.length - labels.length,
    };
  };
  const forms = [
    formOf(0, WORTH.open),
    formOf(4, WORTH.rule + 5),
    formOf(FEW_FILES, WORTH.done + 4),
    formOf(25, WORTH.detail + 3),
    formOf(MOST_FILES, WORTH.spare),
  ];
  return [{ forms, items: lacking.length }, ...others];
}
