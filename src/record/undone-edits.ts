// The edits that the transcript shows to have been taken back. Where git can be asked, it has the last word.
import { pathWithin } from '../text/paths.ts';
import type { ActionState } from './commits.ts';
import type { Entry, EntryOf } from './entry.ts';
import type { FileState } from './files.ts';

function reaches({ how, targets, untracked }: EntryOf<'undo'>, { path, change }: FileState): boolean {
  // Git leaves a new file alone unless it is told otherwise.
  const fits = change === 'created' ? how === 'clean' || untracked : how !== 'clean';
  return Boolean(fits) && targets.some((target) => pathWithin(target, `${path}/`) !== undefined);
}

/** A file that a commit may hold is never marked, since some of the work on it would still stand. */
export function markUndoneEdits(files: Map<string, FileState>, timeline: Entry[], actions: ActionState[]): void {
  if (!timeline.some(({ kind }) => kind === 'undo')) return;
  const [written, uncommitted] = [new Set<FileState>(), new Set<FileState>()];
  const stashes: FileState[][] = [];
  let nextAction = 0;
  for (const entry of timeline) {
    if (entry.kind === 'write' && !entry.rewound) {
      const file = files.get(entry.path);
      if (!file?.change) continue;
      if (!written.has(file) || file.undone) uncommitted.add(file);
      written.add(file);
      file.undone = undefined;
    } else if (entry.kind === 'action') {
      const action = actions[nextAction++];
      if (action?.action === 'commit' && action.outcome !== 'failed' && action.gone !== 'reset') uncommitted.clear();
    } else if (entry.kind === 'undo' && entry.how === 'unstash') {
      for (const file of stashes.pop() ?? []) {
        file.undone = undefined;
        uncommitted.add(file);
      }
    } else if (entry.kind === 'undo' && entry.how !== 'untag' && entry.how !== 'rollback') {
      const reached = [...uncommitted].filter((file) => reaches(entry, file));
      for (const file of reached) {
        file.undone = { how: entry.how === 'stash' ? 'stashed' : 'undone', at: entry.at };
        uncommitted.delete(file);
      }
      if (entry.how === 'stash') stashes.push(reached);
    }
  }
}
