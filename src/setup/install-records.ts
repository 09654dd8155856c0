// The store keeps an install record for each file that holds dogear's hooks. The records locate hook files in other
// projects, and let `uninstall` restore the exact bytes that `init` found.
import { basename, join } from 'node:path';
import * as v from 'valibot';
import { namesIn, StoredFile, writeText } from '../store/files.ts';
import { storeHome } from '../store/home.ts';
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

function installRecordsFolder(...parts: string[]): string {
  return join(storeHome(), 'setup', 'receipts', ...parts);
}

function installRecordFile(name: string): StoredFile<InstallRecord> {
  return new StoredFile(installRecordsFolder(name), InstallRecordSchema, 'durable');
}

export function installRecordFor(path: string): StoredFile<InstallRecord> {
  return installRecordFile(`${hashOf(path)}.json`);
}

/** A damaged record is skipped: the settings themselves show which hooks are dogear's. */
export function allInstallRecords(): InstallRecord[] {
  return namesIn(installRecordsFolder()).flatMap((name) => installRecordFile(name).read() ?? []);
}

/** Keeps a settings file as it was before dogear's latest edit, and returns the copy's path. */
export function backUp(path: string, text: string): string {
  const backup = join(storeHome(), 'setup', 'backups', `${hashOf(path)}-${basename(path)}`);
  writeText(backup, text, 'durable');
  return backup;
}
