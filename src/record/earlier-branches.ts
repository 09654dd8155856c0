// Edits that may have stayed behind on a branch. Only git can tell whether they did, since a switch takes uncommitted ones along.
import { pathWithin } from '../text/paths.ts';
import type { Entry, EntryOf } from './entry.ts';
import type { FileState } from './files.ts';

const TRUNK = /^(?:main|master|trunk|develop)$/;

/** A branch that is made from another carries on its work. To go back to the trunk is to leave that work. */
export function markEarlierBranches(files: Map<string, FileState>, timeline: Entry[]): void {
  const editedOn = new Map<FileState, string>();
  let place: EntryOf<'place'> | undefined;
  for (const entry of timeline) {
    if (entry.kind === 'write' && !entry.rewound) {
      const file = files.get(entry.path);
      if (!file) continue;
      file.earlierBranch = undefined;
      if (place?.branch && !TRUNK.test(place.branch) && pathWithin(place.folder, file.path))
        editedOn.set(file, place.branch);
      else editedOn.delete(file);
    } else if (entry.kind === 'place' && entry.branch && entry.branch !== 'HEAD') {
      const { branch } = entry;
      if (branch !== place?.branch)
        for (const [file, own] of editedOn)
          if (own === branch || TRUNK.test(branch)) file.earlierBranch = own === branch ? undefined : own;
      place = entry;
    }
  }
}
