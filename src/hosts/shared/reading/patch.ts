import type { FileChange } from '../../../shell/effects.ts';
import { resolvePath } from '../../../text/paths.ts';

const FILE_HEADING = /^\*\*\* (Add|Update|Delete) File: (.+)(?:\r?\n\*\*\* Move to: (.+))?/gm;

interface PatchedFile {
  path: string;
  change: FileChange;
}

/** What the text of an `apply_patch` patch means to do. */
export function patchedFiles(patch: string, folder: string): PatchedFile[] {
  const file = (name: string, change: FileChange): PatchedFile => ({ path: resolvePath(folder, name.trim()), change });
  return [...patch.matchAll(FILE_HEADING)].flatMap(([, verb, name = '', movedTo]) =>
    movedTo
      ? [file(name, 'deleted'), file(movedTo, 'created')]
      : file(name, verb === 'Add' ? 'created' : verb === 'Delete' ? 'deleted' : 'edited'),
  );
}
