// The store keeps an install record for each file that holds dogear's hooks. The records locate hook files in other
// projects, and let `uninstall` restore the exact bytes that `init` found.

import { basename, join } from 'node:path';
import * as v from 'valibot';
import type { StoredFile } from '../store/files.ts';
import { namesIn } from '../store/files.ts';
import type { Store } from '../store/store.ts';
import { hashOf } from '../text/hash.ts';

export const InstallRecordSchema = v.object({
  host: v.string(),
  scope: v.picklist(['user', 'project']),
  path: v.string(),
  createdFolders: v.array(v.string()),
  /** Valid only while the file has the hash `written`. Without `original`, there was no file. */
  undo: v.optional(v.object({ written: v.string(), original: v.optional(v.string()) })),
});
export type InstallRecord = v.InferOutput<typeof InstallRecordSchema>;

function installRecordFile({ files, paths }: Store, name: string): StoredFile<InstallRecord> {
  return files.json(join(paths.installRecords, name), InstallRecordSchema, 'durable');
}

export function installRecordFor(store: Store, path: string): StoredFile<InstallRecord> {
  return installRecordFile(store, `${hashOf(path)}.json`);
}

/** A damaged record is skipped: the settings themselves show which hooks are dogear's. */
export function allInstallRecords(store: Store): InstallRecord[] {
  return namesIn(store.paths.installRecords).flatMap((name) => installRecordFile(store, name).read() ?? []);
}

/** Keeps a settings file as it was before dogear's latest edit, and returns the copy's path. */
export function backUp({ files, paths }: Store, path: string, text: string): string {
  const backup = join(paths.settingsBackups, `${hashOf(path)}-${basename(path)}`);
  files.writeText(backup, text, 'durable');
  return backup;
}
