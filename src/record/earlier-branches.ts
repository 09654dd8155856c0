// Edits that may have stayed behind on a branch. Only git can tell whether they did, since a switch takes uncommitted ones along.
import { pathWithin } from '../text/paths.ts';
import type { Entry, EntryOf } from './entry.ts';
import type { FileState } from './files.ts';

export const TRUNK = /^(?:main|master|trunk|develop)$/;

function pullNumberOf({ receipt = '', command }: EntryOf<'action'>): string | undefined {
  return /(?:^[#!]|\/)(\d+)$/.exec(receipt)?.[1] ?? /\bmerge #?(\d+)\b/.exec(command)?.[1];
}

/** A branch that is made from another carries on its work. To go back to the trunk is to leave that work, unless it is merged. */
export function markEarlierBranches(files: Map<string, FileState>, timeline: Entry[]): void {
  const editedOn = new Map<FileState, string>();
  const branchOfPull = new Map<string | undefined, string>();
  let place: EntryOf<'place'> | undefined;
  for (const entry of timeline) {
    if (entry.kind === 'write' && !entry.rewound) {
      const file = files.get(entry.path);
      if (!file) continue;
      file.earlierBranch = undefined;
      if (place?.branch && !TRUNK.test(place.branch) && pathWithin(place.folder, file.path))
        editedOn.set(file, place.branch);
      else editedOn.delete(file);
    } else if (entry.kind === 'action' && entry.outcome === 'ok') {
      const pull = pullNumberOf(entry);
      if (entry.action === 'pull request' && !entry.verb && pull && place?.branch) branchOfPull.set(pull, place.branch);
      if (entry.action !== 'merge') continue;
      const words = entry.command.split(' ');
      // A forge that is given no number merges the pull request of the branch in hand.
      const merged = words[0] === 'git' ? [] : [pull ? branchOfPull.get(pull) : place?.branch];
      for (const [file, own] of editedOn) {
        if (!merged.includes(own) && !(words.includes('merge') && words.includes(own))) continue;
        editedOn.delete(file);
        file.earlierBranch = undefined;
      }
    } else if (entry.kind === 'place' && entry.branch && entry.branch !== 'HEAD') {
      const { branch } = entry;
      if (branch !== place?.branch)
        for (const [file, own] of editedOn)
          if (own === branch || TRUNK.test(branch)) file.earlierBranch = own === branch ? undefined : own;
      place = entry;
    }
  }
}
