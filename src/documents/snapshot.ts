import type { Context } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { readTextFile } from '../disk/text-file.ts';
import type { Note } from '../notes/note.ts';
import type { Snapshot } from '../store/schemas.ts';
import type { SessionStore } from '../store/session-store.ts';
import { fingerprintOf, hashOf } from '../text/hash.ts';
import { findDocuments } from './find.ts';
import { pinnedPaths } from './pinned.ts';

/** Copies what is new among `paths`, and notes how each stood. A file that is too large or not UTF-8 is only fingerprinted. */
export function takeSnapshot(stored: SessionStore, paths: string[], context: Context): void {
  const documents = [...new Set(paths)].sort().flatMap((path): Snapshot['documents'] => {
    const stats = fileStats(path);
    const file = readTextFile(path);
    if (!stats || ('skipped' in file && file.skipped === 'missing')) return [];
    const modifiedAt = Math.floor(stats.mtimeMs);
    if ('skipped' in file) return [{ path, fingerprint: hashOf(`${stats.size} ${modifiedAt}`), modifiedAt }];
    const fingerprint = fingerprintOf(file.text);
    stored.saveCopy(fingerprint, () => context.redact(file.text));
    return [{ path, fingerprint, modifiedAt }];
  });
  if (documents.length) stored.addSnapshot(documents);
}

/** The key documents in a work tree's usual places, and the pinned files. */
export async function projectDocumentPaths(
  root: string,
  notes: Note[],
  { config, problems }: Context,
): Promise<string[]> {
  return [
    ...(await findDocuments(root, config.documents, problems)).map(({ path }) => path),
    ...pinnedPaths(root, notes),
  ];
}
