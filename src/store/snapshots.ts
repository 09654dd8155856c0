// Copies of key documents: each text once per project, and for each session a list of what stood where, and when.
import { existsSync } from 'node:fs';
import * as v from 'valibot';
import { hashOf } from '../text/hash.ts';
import { namesIn, remove, StoredFile } from './files.ts';
import { projectsFolder, sessionsFolder } from './layout.ts';

const MOST_LISTS = 50;

export const SnapshotListSchema = v.object({
  at: v.number(),
  documents: v.array(
    v.object({
      path: v.string(),
      /** Of the text before redaction; of its size and time when it was too large to copy. */
      fingerprint: v.pipe(v.string(), v.regex(/^[0-9a-f]+$/)),
      modifiedAt: v.number(),
    }),
  ),
});
export type SnapshotList = v.InferOutput<typeof SnapshotListSchema>;

export const CopySchema = v.object({ text: v.string() });

export function copiesFolder(projectId: string, ...parts: string[]): string {
  return projectsFolder(projectId, 'snapshots', ...parts);
}

function copyFile(projectId: string, fingerprint: string): StoredFile<v.InferOutput<typeof CopySchema>> {
  return new StoredFile(copiesFolder(projectId, `${fingerprint}.json`), CopySchema, 'durable');
}

export function readCopy(projectId: string, fingerprint: string, problems: string[]): string | undefined {
  return copyFile(projectId, fingerprint).read(problems)?.text;
}

/** `redactedText` is called only if the copy is not there yet. */
export function keepCopy(projectId: string, fingerprint: string, redactedText: () => string): void {
  const file = copyFile(projectId, fingerprint);
  if (!existsSync(file.path)) file.write({ text: redactedText() });
}

function listFile(key: string, name: string): StoredFile<SnapshotList> {
  return new StoredFile(sessionsFolder(key, 'documents', name), SnapshotListSchema, 'durable');
}

/** Oldest first. */
export function readSnapshotLists(key: string, cutoff: number, problems: string[]): SnapshotList[] {
  return namesIn(sessionsFolder(key, 'documents'))
    .flatMap((name) => listFile(key, name).read(problems) ?? [])
    .filter(({ at }) => at > cutoff);
}

/** Keeps the session's first list and its newest ones, and none that repeats the one before. */
export function addSnapshotList(key: string, list: SnapshotList): void {
  const names = namesIn(sessionsFolder(key, 'documents'));
  const ending = `-${hashOf(JSON.stringify(list.documents))}.json`;
  if (names.at(-1)?.endsWith(ending)) return;
  listFile(key, `${list.at}${ending}`).write(list);
  for (const name of names.slice(1, 1 - MOST_LISTS)) remove(listFile(key, name).path);
}
