// Earlier releases stored no places. If such a project moved before this release saw it, only traces can identify it.

import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileStats, readText } from '../../disk/files.ts';
import type { FolderIdentity } from '../../disk/folder-identity.ts';
import type { Project } from '../../disk/project.ts';
import { Problems } from '../../runtime/problems.ts';
import { pathWithin } from '../../text/paths.ts';
import { namesIn } from '../files.ts';
import { keyOfLabel, sessionPaths } from '../layout.ts';
import type { Store } from '../store.ts';
import { placeFile } from './places.ts';

interface Unplaced extends Pick<Project, 'id' | 'mainRoot'> {
  sessionKeys: string[];
}

/** Only the labels of its sessions say where such a project was. */
export function unplacedProjects(store: Store): Unplaced[] {
  const ids = namesIn(store.paths.projects).filter((id) => !existsSync(placeFile(store, id).path));
  const labels = ids.length ? store.sessionKeys().flatMap((key) => store.label(key) ?? []) : [];
  return ids.flatMap((id) => {
    const own = labels.filter(({ project }) => project.id === id);
    return own[0] ? { id, mainRoot: own[0].project.mainRoot, sessionKeys: own.map(keyOfLabel) } : [];
  });
}

/** A clone gets the commits, but only the repository that made one logs it as made. */
function madeItsCommit({ home }: Store, { sessionKeys }: Unplaced, root: string, bornAt: number): boolean {
  const made = (readText(join(root, '.git', 'logs', 'HEAD')) ?? '').matchAll(/^\w+ (\w{7})\w* .* (\d+) \S+\tcommit/gm);
  const hashes = new Set([...made].flatMap(([, hash, second]) => (Number(second) * 1000 > bornAt ? hash : [])));
  return sessionKeys.some((key) => {
    const receipts = (readText(sessionPaths(home, key).record()) ?? '').matchAll(/"receipt":"([0-9a-f]{7})/g);
    return [...receipts].some(([, hash]) => hashes.has(hash));
  });
}

/** A clone's files have new times. A copy may keep them, but its files were then born after their last change. */
function holdsItsDocument(store: Store, { id, mainRoot, sessionKeys }: Unplaced, root: string): boolean {
  const documents = sessionKeys.flatMap(
    (key) => store.session(key, id).snapshots(new Problems()).at(-1)?.documents ?? [],
  );
  return documents.some(({ path, modifiedAt }) => {
    const stats = fileStats(join(root, relative(mainRoot, path)));
    return (
      pathWithin(mainRoot, path) &&
      stats &&
      Math.abs(stats.mtimeMs - modifiedAt) < 1 &&
      stats.birthtimeMs <= stats.mtimeMs
    );
  });
}

/** Whether the project is the one that has gone from `former`. A clone or a copy made since is too young to be. */
export function isFormerSelf(
  store: Store,
  former: Unplaced,
  { mainRoot }: Project,
  { bornAt }: FolderIdentity,
): boolean {
  if (existsSync(former.mainRoot) || bornAt === 0) return false;
  const firstUse = Math.min(
    ...store
      .project(former.id)
      .notes()
      .map(({ at }) => at),
    ...former.sessionKeys.flatMap((key) => fileStats(sessionPaths(store.home, key).label)?.mtimeMs ?? []),
  );
  return (
    bornAt < firstUse && (holdsItsDocument(store, former, mainRoot) || madeItsCommit(store, former, mainRoot, bornAt))
  );
}
