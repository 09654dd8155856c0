// `dogear reset`. The cut-off is what makes the store forget. Removing files only frees the disk of what is forgotten.

import type { Note } from '../notes/note.ts';
import { isPin, isTask } from '../notes/note.ts';
import { namesIn } from './files.ts';
import { keyOfLabel, projectPaths, sessionPaths } from './layout.ts';
import type { ProjectStore } from './project-store.ts';
import { removeUnusedCopies } from './retention.ts';
import type { Store } from './store.ts';

export type ResetTarget =
  { scope: 'all' } | { scope: 'project'; projectId: string } | { scope: 'session'; projectId: string; key: string };

interface Holdings {
  sessions: number;
  pins: number;
  tasks: number;
  snapshots: number;
  handoffs: number;
}

function keysIn(store: Store, target: ResetTarget): string[] {
  if (target.scope === 'project') return store.sessionKeys(target.projectId);
  return store.sessionKeys().filter((key) => target.scope === 'all' || key === target.key);
}

function notesIn(project: ProjectStore, target: ResetTarget): Note[] {
  return project.notes().filter(({ session }) => target.scope !== 'session' || session === target.key);
}

function hasHandoff(project: ProjectStore, target: ResetTarget): boolean {
  const from = project.waitingHandoff()?.from;
  return from !== undefined && (target.scope !== 'session' || keyOfLabel(from) === target.key);
}

/** What a reset would remove. */
export function holdingsOf(store: Store, target: ResetTarget): Holdings {
  const projects = target.scope === 'all' ? store.projects() : [store.project(target.projectId)];
  const notes = projects.flatMap((project) => notesIn(project, target));
  const snapshotFolders =
    target.scope === 'session'
      ? [sessionPaths(store.home, target.key).snapshots]
      : projects.map(({ paths }) => paths.copies);
  return {
    sessions: keysIn(store, target).length,
    pins: notes.filter(isPin).length,
    tasks: notes.filter(isTask).length,
    snapshots: snapshotFolders.flatMap(namesIn).length,
    handoffs: projects.filter((project) => hasHandoff(project, target)).length,
  };
}

/** The cut-off is written first, so nothing older counts even if the removal is cut short. */
export function reset(store: Store, target: ResetTarget): void {
  const { home, paths, files } = store;
  const sessionFolders = keysIn(store, target).map((key) => sessionPaths(home, key).folder);
  if (target.scope !== 'session') {
    store.addCutoff(target.scope === 'all' ? 'all' : `project-${target.projectId}`);
    const others =
      target.scope === 'all' ? [paths.projects, paths.hosts] : [projectPaths(home, target.projectId).folder];
    for (const folder of [...sessionFolders, ...others]) files.remove(folder);
    return;
  }
  const project = store.project(target.projectId);
  const [notes, handoff] = [notesIn(project, target), hasHandoff(project, target)];
  store.addCutoff(`session-${target.key}`);
  for (const note of notes) project.removeNote(note);
  if (handoff) project.takeHandoff();
  for (const folder of sessionFolders) files.remove(folder);
  removeUnusedCopies(store, project, Number.POSITIVE_INFINITY);
}
