import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent, readText } from '../disk/files.ts';
import { isTemporary } from '../disk/replace-file.ts';
import { dueFolder } from './due.ts';
import { namesIn, remove, writeText } from './files.ts';
import { waitingHandoff } from './handoffs.ts';
import { storeHome } from './home.ts';
import { sessionKeysOf } from './labels.ts';
import { projectsFolder, sessionKey, sessionsFolder } from './layout.ts';
import { copiesFolder } from './snapshots.ts';

const DAY_MS = 86_400_000;

interface StoredItem {
  path: string;
  size: number;
  modifiedAt: number;
}

/** Another process may be removing them at the same time. */
function filesBelow(folder: string): StoredItem[] {
  return (ifPresent(() => readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesBelow(path);
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? { path, size: stats.size, modifiedAt: stats.mtimeMs } : [];
  });
}

function sizeOf(files: StoredItem[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}

/** Removes the project's copies, made before `before`, that none of its sessions refers to. */
export function removeUnusedCopies(projectId: string, before: number): void {
  const keys = sessionKeysOf(projectId);
  const texts = keys.flatMap((key) => filesBelow(sessionsFolder(key))).map(({ path }) => readText(path) ?? '');
  const used = new Set(texts.flatMap((text) => text.match(/(?<="fingerprint":")\w+/g) ?? []));
  for (const { path, modifiedAt } of filesBelow(copiesFolder(projectId))) {
    if (modifiedAt < before && !used.has(/(\w+)\.json$/.exec(path)?.[1] ?? '')) remove(path);
  }
}

function markerPath(): string {
  return join(storeHome(), 'pruned');
}

export function isPruningDue(): boolean {
  return Math.abs(Date.now() - (ifPresent(() => statSync(markerPath()).mtimeMs) ?? 0)) > DAY_MS;
}

/** Removes old sessions, then the oldest while the store is too large. One used in the last day or being handed over stays. */
export function prune({ days, megabytes }: { days: number; megabytes: number }): void {
  const [now, daily] = [Date.now(), isPruningDue()];
  writeText(markerPath(), '', 'cache');
  const sessions = namesIn(sessionsFolder())
    .map((key) => ({ key, files: filesBelow(sessionsFolder(key)) }))
    .map((session) => ({ ...session, usedAt: Math.max(0, ...session.files.map(({ modifiedAt }) => modifiedAt)) }))
    .sort((a, b) => b.usedAt - a.usedAt);
  const projectFiles = filesBelow(projectsFolder());
  let size = sizeOf(projectFiles);
  let removed = false;
  const handedOver = namesIn(projectsFolder())
    .flatMap((projectId) => waitingHandoff(projectId, [])?.from ?? [])
    .map(({ host, id }) => sessionKey(host, id));
  for (const { key, files, usedAt } of sessions) {
    size += sizeOf(files);
    // A folder with no file in it yet is being made by a hook at this moment.
    const age = files.length ? now - usedAt : 0;
    if (age <= DAY_MS || handedOver.includes(key) || (age <= days * DAY_MS && size <= megabytes * 2 ** 20)) continue;
    remove(sessionsFolder(key));
    removed = true;
  }
  if (removed) for (const projectId of namesIn(projectsFolder())) removeUnusedCopies(projectId, now - DAY_MS);
  if (!daily) return;
  // A session that comes back later gets its brief on resuming.
  for (const { path, modifiedAt } of filesBelow(dueFolder())) if (now - modifiedAt > DAY_MS) remove(path);
  for (const { path, modifiedAt } of [...projectFiles, ...sessions.flatMap(({ files }) => files)]) {
    if (isTemporary(path.slice(storeHome().length)) && now - modifiedAt > DAY_MS) remove(path);
  }
}
