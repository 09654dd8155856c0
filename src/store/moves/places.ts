// A project's id comes from its path. Its place says which folder was at that path, so that its data can follow the folder.

import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { identityOf } from '../../disk/folder-identity.ts';
import type { Project } from '../../disk/project.ts';
import { Failure } from '../../runtime/failure.ts';
import type { StoredFile } from '../files.ts';
import { namesIn } from '../files.ts';
import { projectPaths } from '../layout.ts';
import type { ProjectStore } from '../project-store.ts';
import type { Place } from '../schemas.ts';
import { PlaceSchema } from '../schemas.ts';
import type { Store } from '../store.ts';

const MOST_MARKS = 8;

export function placeFile({ files, paths }: Store, projectId: string): StoredFile<Place> {
  return files.json(join(paths.places, `${projectId}.json`), PlaceSchema, 'cache');
}

/** Whether the folder at the place's path is another clone than the one that was there. */
export function isReplaced({ mainRoot, marks, clonedAt }: Place): boolean {
  const now = identityOf(mainRoot);
  if (!now || marks.includes(now.mark) || clonedAt === undefined || now.clonedAt === undefined) return false;
  // An archive keeps only whole seconds, and a copy may round to the millisecond.
  return Math.abs(now.clonedAt - clonedAt) >= (now.clonedAt % 1000 === 0 ? 2000 : 2);
}

/** A store that cannot be written, as in an agent's sandbox, is left to the next hook. */
export function leaveIfUnwritable(error: unknown): void {
  if (!(error instanceof Failure)) throw error;
}

/** Remembers the folder of a project for which the store holds something. */
export function notePlace(store: Store, { id, mainRoot }: Pick<Project, 'id' | 'mainRoot'>): void {
  const file = placeFile(store, id);
  const [place, identity] = [file.read(), identityOf(mainRoot)];
  if (!identity || (place ? isReplaced(place) : !existsSync(projectPaths(store.home, id).folder))) return;
  const { mark, clonedAt } = identity;
  if (place?.marks.includes(mark) && place.clonedAt === clonedAt) return;
  const marks = [...new Set([...(place?.marks ?? []), mark])].slice(-MOST_MARKS);
  try {
    file.write({ mainRoot, marks, clonedAt });
  } catch (error) {
    leaveIfUnwritable(error);
  }
}

/** The data of the folders that were at this project's path before, and have not turned up elsewhere. */
export function setAsideAt(store: Store, project: Project): ProjectStore[] {
  return namesIn(store.paths.places)
    .map((name) => basename(name, '.json'))
    .filter((id) => id !== project.id && placeFile(store, id).read()?.mainRoot === project.mainRoot)
    .map((id) => store.project(id));
}
