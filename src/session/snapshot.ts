import { findDocuments } from '../documents/find.ts';
import type { KeyDocument } from '../documents/key-document.ts';
import { readTextFile } from '../documents/read-text.ts';
import { realPathInProject } from '../documents/real-path.ts';
import type { Note } from '../record/note.ts';
import { fingerprintOf, hashOf } from '../store/hash.ts';
import { addSnapshotList, keepCopy, type SnapshotList } from '../store/snapshots.ts';
import { isSecretFile } from '../text/secret-files.ts';
import { fileStats } from '../workspace/file-stats.ts';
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
