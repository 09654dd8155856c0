// The files that the work changed, by where they are.
import { changeMark } from '../brief/edits.ts';
import { pathOf } from '../brief/notation.ts';
import { workedFiles } from '../progress/scratch.ts';
import type { Situation } from '../progress/situation.ts';
import { undoneFiles } from '../progress/work.ts';
import type { FileState } from '../record/files.ts';
import { groupBy } from '../text/groups.ts';
import { pathWithin } from '../text/paths.ts';
import { oneLine } from '../text/printable.ts';

/** `mark` tells a new or deleted file from an edited one. */
export interface ChangedFile {
  path: string;
  mark: string;
}

export interface Changes {
  /** Those of the project. */
  files: ChangedFile[];
  /** Those of the other work trees in which the session worked, each from its own root. */
  otherTrees: { folder: string; files: ChangedFile[] }[];
  /** How many lie outside the project, those of `otherTrees` included. */
  filesElsewhere: number;
  /** More were changed than the record holds. */
  filesThinned: boolean;
  /** Those whose changes the work tree no longer has. */
  undone: ChangedFile[];
}

function markOf(situation: Situation, file: FileState): string {
  // Without git there is no telling whether the edit came along.
  const left = !situation.git && file.earlierBranch ? ` (on ${oneLine(file.earlierBranch)}, since left)` : '';
  return `${changeMark(situation, file)}${left}`.trim();
}

export function changesOf(situation: Situation): Changes {
  const { state, root, formerRoot, home } = situation;
  const commits = state.actions.filter(({ action }) => action === 'commit');
  const trees = [formerRoot, ...[...state.learned.trees, ...commits].map(({ folder }) => folder)]
    .filter((folder) => folder !== undefined)
    .filter((folder) => !pathWithin(folder, root));
  const treeOf = ({ path }: FileState): string => [root, ...trees].find((tree) => pathWithin(tree, path)) ?? '';
  const listed = (files: FileState[], tree: string): ChangedFile[] =>
    files
      .map((file) => ({ path: pathOf({ root: tree, home }, file.path), mark: markOf(situation, file) }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  const worked = workedFiles(situation).filter(({ path }) => path !== state.plan?.path || pathWithin(root, path));
  const byTree = groupBy(worked, treeOf);
  const own = byTree.get(root) ?? [];
  return {
    files: listed(own, root),
    otherTrees: [...byTree].flatMap(([tree, files]) =>
      tree && tree !== root ? { folder: pathOf(situation, tree), files: listed(files, tree) } : [],
    ),
    filesElsewhere: worked.length - own.length,
    filesThinned: state.filesThinned,
    undone: listed(undoneFiles(situation).filter(treeOf), root),
  };
}

/** In all work trees. */
export function amountChanged({ files, otherTrees }: Changes): number {
  return otherTrees.reduce((sum, tree) => sum + tree.files.length, files.length);
}
