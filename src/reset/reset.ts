// `dogear reset`. The cut-off is what makes the store forget. Removing files only frees the disk of what is forgotten.

import type { Context } from '../context.ts';
import { withOwnProblems } from '../context.ts';
import type { Project } from '../disk/project.ts';
import type { Note } from '../notes/note.ts';
import { isPin, isTask } from '../notes/note.ts';
import { checksumOfEvent } from '../record/events.ts';
import { findSessions } from '../session/find.ts';
import { loadSession } from '../session/load.ts';
import type { Session } from '../session/session.ts';
import { keyOf } from '../session/session.ts';
import { namesIn } from '../store/files.ts';
import { keyOfLabel, projectPaths, sessionPaths } from '../store/layout.ts';
import type { ProjectStore } from '../store/project-store.ts';
import { removeUnusedCopies } from '../store/retention.ts';
import type { Store } from '../store/store.ts';

export type ResetTarget =
  { scope: 'all' } | { scope: 'project'; project: Project } | { scope: 'session'; project: Project; session: Session };

interface Holdings {
  sessions: number;
  pins: number;
  tasks: number;
  snapshots: number;
  handoffs: number;
}

function keysIn(store: Store, target: ResetTarget): string[] {
  if (target.scope === 'project') return store.sessionKeys(target.project.id);
  return store.sessionKeys().filter((key) => target.scope === 'all' || key === keyOf(target.session));
}

function notesIn(project: ProjectStore, target: ResetTarget): Note[] {
  return project.notes().filter(({ session }) => target.scope !== 'session' || session === keyOf(target.session));
}

function hasHandoff(project: ProjectStore, target: ResetTarget): boolean {
  const from = project.waitingHandoff()?.from;
  return from !== undefined && (target.scope !== 'session' || keyOfLabel(from) === keyOf(target.session));
}

/** What a reset would remove. */
export function holdingsOf(store: Store, target: ResetTarget): Holdings {
  const projects = target.scope === 'all' ? store.projects() : [store.project(target.project.id)];
  const notes = projects.flatMap((project) => notesIn(project, target));
  const snapshotFolders =
    target.scope === 'session'
      ? [sessionPaths(store.home, keyOf(target.session)).snapshots]
      : projects.map(({ paths }) => paths.copies);
  return {
    sessions: keysIn(store, target).length,
    pins: notes.filter(isPin).length,
    tasks: notes.filter(isTask).length,
    snapshots: snapshotFolders.flatMap(namesIn).length,
    handoffs: projects.filter((project) => hasHandoff(project, target)).length,
  };
}

/** A fork starts with a copy of its parent's events, under another id. */
async function forgetInForks(session: Session, project: ProjectStore, context: Context): Promise<void> {
  const checksums = new Set<string>();
  await loadSession(session, withOwnProblems(context), { observe: (event) => checksums.add(checksumOfEvent(event)) });
  if (checksums.size > 0) project.addForgottenEvents([...checksums]);
}

async function resetSession(target: ResetTarget & { scope: 'session' }, context: Context): Promise<void> {
  const { store } = context;
  const [project, key] = [store.project(target.project.id), keyOf(target.session)];
  const [notes, handoff] = [notesIn(project, target), hasHandoff(project, target)];
  await forgetInForks(target.session, project, context);
  store.addCutoffs([`session-${key}`]);
  for (const note of notes) project.removeNote(note);
  if (handoff) project.takeHandoff();
  store.files.remove(sessionPaths(store.home, key).folder);
  removeUnusedCopies(store, project, Number.POSITIVE_INFINITY);
}

async function resetProject(project: Project, context: Context): Promise<void> {
  const { store } = context;
  const keys = new Set([...store.sessionKeys(project.id), ...[...(await findSessions(context, project))].map(keyOf)]);
  // Once its work tree is removed or its folder renamed, nothing else says that a session was this project's.
  store.addCutoffs([`project-${project.id}`, ...[...keys].map((key) => `session-${key}` as const)]);
  for (const key of keys) store.files.remove(sessionPaths(store.home, key).folder);
  store.files.remove(projectPaths(store.home, project.id).folder);
}

/** The cut-off is written before any file is removed, so nothing older counts even if the removal is cut short. */
export async function reset(target: ResetTarget, context: Context): Promise<void> {
  if (target.scope === 'session') return resetSession(target, context);
  if (target.scope === 'project') return resetProject(target.project, context);
  const { store } = context;
  store.addCutoffs(['all']);
  for (const folder of [store.paths.sessions, store.paths.projects, store.paths.places, store.paths.hosts])
    store.files.remove(folder);
}
