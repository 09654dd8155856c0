// The store keeps a receipt for each file that holds our hooks. It leads to attachments in other
// projects, and lets `uninstall` put back the very bytes that `init` found.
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
  /** Holds only while the file has the hash `written`. Without `original`, there was no file. */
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

/** A damaged receipt is passed over: the settings themselves say which hooks are ours. */
export function allInstallRecords(): InstallRecord[] {
  return namesIn(installRecordsFolder()).flatMap((name) => installRecordFile(name).read() ?? []);
}

/** Keeps a settings file as it was before our latest edit, and returns where. */
export function backUp(path: string, text: string): string {
  const backup = join(storeHome(), 'setup', 'backups', `${hashOf(path)}-${basename(path)}`);
  writeText(backup, text, 'durable');
  return backup;
}
