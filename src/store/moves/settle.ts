// Gives a project's data to its folder's new path, and takes it from another clone at the old one.
// Each step can be done twice and the old place goes last, so the next run finishes a move that was killed.

import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import * as v from 'valibot';
import { fileStats, listFolder, modifiedAtOf, readText } from '../../disk/files.ts';
import type { FolderIdentity } from '../../disk/folder-identity.ts';
import { identityOf } from '../../disk/folder-identity.ts';
import type { Project } from '../../disk/project.ts';
import { expandHome } from '../../disk/real-path.ts';
import { rename } from '../../disk/rename.ts';
import { hashOf } from '../../text/hash.ts';
import { isObject, parseJson } from '../../text/json.ts';
import { pathWithin, rebased, resolvePath } from '../../text/paths.ts';
import { namesIn } from '../files.ts';
import { projectPaths, sessionPaths } from '../layout.ts';
import { LabelSchema } from '../schemas.ts';
import type { Store } from '../store.ts';
import { isReplaced, notePlace, placeFile } from './places.ts';
import { isFormerSelf, unplacedProjects } from './unplaced.ts';

/** A claim that is older than this was left by a run that was killed. */
const CLAIM_MS = 3000;

type Address = Pick<Project, 'id' | 'mainRoot'>;

/** A work tree inside the main one moved with it, and so did one beside it if the folder around both was moved. */
function movedRoot(root: string, from: Address, to: Address): string {
  const beside = resolvePath(to.mainRoot, relative(from.mainRoot, root));
  const isInside = root === from.mainRoot || pathWithin(from.mainRoot, root) !== undefined;
  return isInside || (!existsSync(root) && existsSync(beside)) ? beside : root;
}

function movedProject(project: Project, from: Address, to: Address, at: number): Project {
  const root = movedRoot(project.root, from, to);
  const moves = root === project.root ? project.moves : [...(project.moves ?? []), { from: project.root, at }];
  const isMainLeft = project.root !== from.mainRoot && from.mainRoot !== to.mainRoot;
  const mainMoves = isMainLeft ? [...(project.mainMoves ?? []), { from: from.mainRoot, at }] : project.mainMoves;
  return { id: to.id, root, mainRoot: to.mainRoot, moves, mainMoves };
}

/** Changes the values of a JSON file that holds one of the `signs`, whatever its schema. A damaged file is left as it is. */
function rewrite(
  { files }: Store,
  path: string,
  signs: string[],
  change: (key: string, value: unknown) => unknown,
): void {
  const text = readText(path);
  const content = text && signs.some((sign) => text.includes(sign)) ? parseJson(text) : undefined;
  if (content) files.writeText(path, `${JSON.stringify(content, change)}\n`, 'durable');
}

/** Rewrites the labels in a file. Returns its new name, since that of a handoff is made from its work tree. */
function relabel(store: Store, path: string, from: Address, to: Address): string {
  let name = basename(path);
  const rename = (root: string): string => {
    name = name.replace(hashOf(root), hashOf(movedRoot(root, from, to)));
    return movedRoot(root, from, to);
  };
  rewrite(store, path, [from.id], (key, value) => {
    if (key === '' && isObject(value) && typeof value.root === 'string') return { ...value, root: rename(value.root) };
    if (key !== 'project' || !v.is(LabelSchema.entries.project, value) || value.id !== from.id) return value;
    rename(value.root);
    return movedProject(value, from, to, store.clock.now());
  });
  return name;
}

/** Snapshots, records and the listing name files by their whole paths. What is made from records is made again. */
function moveSession(store: Store, key: string, from: Address, to: Address): void {
  const { folder, label, snapshots, listing, inheritance, deeds } = sessionPaths(store.home, key);
  const root = store.label(key)?.project.root ?? from.mainRoot;
  const newRoot = movedRoot(root, from, to);
  const moved = (spelt: string): string => {
    const path = expandHome(spelt);
    const isOwn = path === root || path.startsWith(`${root}/`);
    const now = isOwn ? rebased(path, root, newRoot) : rebased(path, from.mainRoot, to.mainRoot);
    return now === path ? spelt : now;
  };
  if (from.mainRoot !== to.mainRoot) {
    const records = namesIn(folder).flatMap((name) => (/^record.*\.json$/.test(name) ? join(folder, name) : []));
    for (const path of [...records, listing, ...namesIn(snapshots).map((name) => join(snapshots, name))])
      rewrite(store, path, [root, from.mainRoot, '~/'], (_, value) =>
        typeof value === 'string' ? moved(value) : value,
      );
    for (const path of [inheritance, deeds]) store.files.remove(path);
  }
  relabel(store, label, from, to);
}

function transfer(store: Store, from: Address, to: Address): void {
  const { home, files } = store;
  const [source, target] = [projectPaths(home, from.id), projectPaths(home, to.id)];
  for (const key of store.sessionKeys(from.id)) moveSession(store, key, from, to);
  for (const entry of listFolder(source.folder, { recursive: true })) {
    const path = join(source.folder, entry);
    if (!fileStats(path)) continue;
    const name = dirname(path) === source.copies ? basename(path) : relabel(store, path, from, to);
    const newPath = join(target.folder, dirname(entry), name);
    files.writing(newPath, () => rename(path, newPath));
  }
  files.remove(source.folder);
}

/** The project that this folder was at another path. A folder that is mounted at two paths has not moved. */
function formerAddress(store: Store, project: Project, identity: FolderIdentity): Address | undefined {
  for (const name of namesIn(store.paths.places)) {
    const id = basename(name, '.json');
    const place = id === project.id ? undefined : placeFile(store, id).read();
    if (!place?.marks.includes(identity.mark)) continue;
    const isBack = place.mainRoot === project.mainRoot;
    if (isBack || identityOf(place.mainRoot)?.mark !== identity.mark) return { id, mainRoot: place.mainRoot };
  }
  const unplaced = unplacedProjects(store);
  for (const other of unplaced) if (other.id !== project.id) notePlace(store, other);
  const fitting = unplaced.filter((other) => other.id !== project.id && isFormerSelf(store, other, project, identity));
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** The data of the folder that was at this path waits under an id of its own, until that folder turns up. */
function setAside(store: Store, project: Project, { isMovingIn }: { isMovingIn: boolean }): void {
  const file = placeFile(store, project.id);
  const place = file.read();
  if (!place || !(isMovingIn || isReplaced(place))) return;
  const aside = { id: hashOf(`${project.id} ${place.marks.join()}`), mainRoot: place.mainRoot };
  placeFile(store, aside.id).write(place);
  // A reset of the folder that was here must not hide the pins of one that moves in.
  store.passCutoffs(project.id, aside.id, { keep: !isMovingIn });
  transfer(store, project, aside);
  store.files.remove(file.path);
}

function move(store: Store, project: Project, identity: FolderIdentity): void {
  const from = formerAddress(store, project, identity);
  setAside(store, project, { isMovingIn: from !== undefined });
  if (!from) return;
  store.passCutoffs(from.id, project.id, { keep: true });
  transfer(store, from, project);
  store.files.remove(placeFile(store, from.id).path);
  placeFile(store, project.id).write({
    mainRoot: project.mainRoot,
    marks: [identity.mark],
    clonedAt: identity.clonedAt,
  });
}

/** For a folder that the store does not know at this path. Of several runs at once, one moves and the others wait. */
export async function settle(store: Store, project: Project, identity: FolderIdentity): Promise<void> {
  const { files, paths } = store;
  const isDue = (): boolean => {
    const place = placeFile(store, project.id).read();
    if (place?.marks.includes(identity.mark)) return false;
    return (place && isReplaced(place)) || formerAddress(store, project, identity) !== undefined;
  };
  if (isDue() || existsSync(paths.moveClaim)) {
    while (!files.createOnce(paths.moveClaim)) {
      const claimedAt = modifiedAtOf(paths.moveClaim);
      if (claimedAt && Math.abs(store.clock.now() - claimedAt) > CLAIM_MS) files.remove(paths.moveClaim);
      await new Promise((done) => setTimeout(done, 20));
    }
    try {
      if (isDue()) move(store, project, identity);
    } finally {
      files.remove(paths.moveClaim);
    }
  }
  notePlace(store, project);
}
