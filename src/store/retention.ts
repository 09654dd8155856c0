import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileStats, ifPresent, modifiedAtOf, readText } from '../disk/files.ts';
import { isTemporary } from '../disk/replace-file.ts';
import { keyOfLabel, sessionPaths } from './layout.ts';
import type { ProjectStore } from './project-store.ts';
import type { Store } from './store.ts';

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

/**
 * Removes the project's copies, made before `before`, whose fingerprint is in no file of its sessions. The files are
 * searched as text, so that one which is damaged, or from another build, still keeps its copies.
 */
export function removeUnusedCopies(store: Store, project: ProjectStore, before: number): void {
  const files = store.sessionKeys(project.id).flatMap((key) => filesBelow(sessionPaths(store.home, key).folder));
  const used = new Set(files.flatMap(({ path }) => readText(path)?.match(/\b[0-9a-f]+(?=")/g) ?? []));
  for (const { path, modifiedAt } of filesBelow(project.paths.copies)) {
    if (modifiedAt < before && !used.has(basename(path, '.json'))) store.files.remove(path);
  }
}

export function isPruningDue({ clock, paths }: Store): boolean {
  return Math.abs(clock.now() - (modifiedAtOf(paths.lastPruning) ?? 0)) > DAY_MS;
}

/**
 * Removes old sessions, then the oldest while the store is too large. One used in the last day or being handed over
 * stays, and so do all those that a session which stays continues.
 */
export function prune(store: Store, { days, megabytes }: { days: number; megabytes: number }): void {
  const { home, paths } = store;
  const [now, daily] = [store.clock.now(), isPruningDue(store)];
  store.files.writeText(paths.lastPruning, '', 'cache');
  const sessions = store
    .sessionKeys()
    .map((key) => ({ key, files: filesBelow(sessionPaths(home, key).folder) }))
    .map((session) => ({ ...session, usedAt: Math.max(0, ...session.files.map(({ modifiedAt }) => modifiedAt)) }))
    .sort((a, b) => b.usedAt - a.usedAt);
  const [projects, projectFiles] = [store.projects(), filesBelow(paths.projects)];
  const handedOver = projects.flatMap((project) => project.waitingHandoffs()).map(({ from }) => keyOfLabel(from));
  const links = projects.flatMap((project) => project.links());
  const givers = new Map(links.map(({ from, to }) => [keyOfLabel(to), keyOfLabel(from)]));
  const staying = new Set<string>();
  const keep = (key: string): void => {
    for (let one: string | undefined = key; one && !staying.has(one); one = givers.get(one)) staying.add(one);
  };
  handedOver.forEach(keep);
  let size = sizeOf(projectFiles);
  for (const { key, files, usedAt } of sessions) {
    size += sizeOf(files);
    // A folder with no file in it yet is being made by a hook at this moment.
    const age = files.length ? now - usedAt : 0;
    if (age <= DAY_MS || (age <= days * DAY_MS && size <= megabytes * 2 ** 20)) keep(key);
  }
  const removed = sessions.filter(({ key }) => !staying.has(key));
  for (const { key } of removed) store.files.remove(sessionPaths(home, key).folder);
  if (removed.length > 0) for (const project of projects) removeUnusedCopies(store, project, now - DAY_MS);
  if (!daily) return;
  // A pruned session that is resumed is read again from its transcript, and then needs its link.
  for (const link of links)
    if (!staying.has(keyOfLabel(link.to)) && !fileStats(link.to.transcript ?? '') && now - link.at > DAY_MS)
      store.project(link.to.project.id).removeLink(link);
  // A session whose marker is removed here gets its brief when it is resumed.
  const killedWrites = [...projectFiles, ...sessions.flatMap(({ files }) => files)].filter(({ path }) =>
    isTemporary(basename(path)),
  );
  for (const { path, modifiedAt } of [...filesBelow(paths.dueMarkers), ...killedWrites]) {
    if (now - modifiedAt > DAY_MS) store.files.remove(path);
  }
}
