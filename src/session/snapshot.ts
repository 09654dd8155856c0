import { fileStats } from '../disk/files.ts';
import { realPathInProject } from '../disk/real-path.ts';
import { readTextFile } from '../disk/text-file.ts';
import { findDocuments } from '../documents/find.ts';
import type { KeyDocument } from '../documents/key-document.ts';
import type { Note } from '../notes/note.ts';
import { isSecretFile } from '../secrets/files.ts';
import { addSnapshotList, keepCopy, type SnapshotList } from '../store/snapshots.ts';
import { fingerprintOf, hashOf } from '../text/hash.ts';
import { keyOf, type Run, type Session } from './session.ts';

/** A pinned file may since have become a link to something that must not be copied. */
export function pinnedPaths(root: string, notes: Note[]): string[] {
  return notes.flatMap(({ kind, text }) => {
    const real = kind === 'file' ? realPathInProject(root, `${root}/${text}`) : undefined;
    return real && !isSecretFile(real) ? `${root}/${text}` : [];
  });
}

export function projectDocuments(root: string, { config }: Run): Promise<KeyDocument[]> {
  return findDocuments(root, config.documents);
}

/** Copies what is new among `paths`, and notes how each stood. A file over the size limit is only fingerprinted. */
export function takeSnapshot(session: Session, paths: string[], run: Run): void {
  const documents = [...new Set(paths)].sort().flatMap((path): SnapshotList['documents'] => {
    const stats = fileStats(path);
    const file = readTextFile(path);
    if (!stats || ('skipped' in file && file.skipped !== 'too large')) return [];
    const modifiedAt = Math.floor(stats.mtimeMs);
    if ('skipped' in file) return [{ path, fingerprint: hashOf(`${stats.size} ${modifiedAt}`), modifiedAt }];
    const fingerprint = fingerprintOf(file.text);
    keepCopy(session.project.id, fingerprint, () => run.redact(file.text));
    return [{ path, fingerprint, modifiedAt }];
  });
  if (documents.length) addSnapshotList(keyOf(session), { at: Date.now(), documents });
}
