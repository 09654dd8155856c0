import type { Context } from '../context.ts';
import { realPathInProject } from '../disk/real-path.ts';
import { isNotUtf8, notUtf8, readTextFile } from '../disk/text-file.ts';
import type { Note } from '../notes/note.ts';
import type { DocumentState } from '../progress/situation.ts';
import { isSecretFile } from '../secrets/files.ts';
import { pathWithin } from '../text/paths.ts';

const QUOTABLE_LENGTH = 1500;

/** A pinned file may since have become a link to something that must not be copied. */
export function pinnedPaths(root: string, notes: Note[]): string[] {
  return notes.flatMap(({ kind, text }) => {
    const real = kind === 'file' ? realPathInProject(root, `${root}/${text}`) : undefined;
    return real && !isSecretFile(real) ? `${root}/${text}` : [];
  });
}

/** With its text, if that is short enough to go into a brief whole. */
export function pinnedDocument(path: string, { redact, project, problems }: Context): DocumentState {
  const file = readTextFile(path);
  if (isNotUtf8(file)) problems.add(notUtf8(pathWithin(project.root, path) ?? path));
  return {
    path,
    reason: 'pinned',
    text: 'text' in file && file.text.length <= QUOTABLE_LENGTH ? redact(file.text) : undefined,
  };
}
