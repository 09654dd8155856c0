// `dogear reset`. The cut-off is what makes the store forget. Removing files only frees the disk of what is forgotten.

import type { Context } from '../context.ts';
import { withOwnProblems } from '../context.ts';
import type { Project } from '../disk/project.ts';
import type { Note } from '../notes/note.ts';
import { isPin, isTask } from '../notes/note.ts';
import { checksumOfEvent } from '../record/events.ts';
import { chainOf } from '../session/chain.ts';
import { findSessions } from '../session/find.ts';
import { loadAlone } from '../session/load-alone.ts';
import type { Session } from '../session/session.ts';
import { keyOf, sessionOfLabel } from '../session/session.ts';
import { namesIn } from '../store/files.ts';
import { keyOfLabel, projectPaths, sessionPaths } from '../store/layout.ts';
import type { ProjectStore } from '../store/project-store.ts';
import { treeOf } from '../store/project-store.ts';
import { removeUnusedCopies } from '../store/retention.ts';
import type { Handoff, Link } from '../store/schemas.ts';
import type { Store } from '../store/store.ts';

export type ResetTarget =
  { scope: 'all' } | { scope: 'project'; project: Project } | { scope: 'session'; project: Project; session: Session };

export interface Holdings {
  sessions: number;
  pins: number;
  tasks: number;
  snapshots: number;
  handoffs: number;
  /** Sessions that only a host's folder holds, whose past is forgotten as well. */
  unrecorded: number;
  /** Sessions that may be running, and lose what they have done so far. */
  live: Session[];
  /** The work trees that the sessions ran in. */
  trees: string[];
  /** The guards' count of refusals. */
  refusals: number;
  /** When one session is reset: the one that it continues, and those that continue it. */
  giver?: Session;
  heirs: Session[];
}

function keysIn(store: Store, target: ResetTarget): string[] {
  if (target.scope === 'project') return store.sessionKeys(target.project.id);
  return store.sessionKeys().filter((key) => target.scope === 'all' || key === keyOf(target.session));
}

function notesIn(project: ProjectStore, target: ResetTarget): Note[] {
  return project.notes().filter(({ session }) => target.scope !== 'session' || session === keyOf(target.session));
}

function handoffsIn(project: ProjectStore, target: ResetTarget): Handoff[] {
  return project
    .waitingHandoffs()
    .filter(({ from }) => target.scope !== 'session' || keyOfLabel(from) === keyOf(target.session));
}

/** The links to the sessions that continue this one, at first hand or through others. */
function linksAfter(key: string, project: ProjectStore): Link[] {
  return project.links().filter(({ to }) => project.chainKeys(keyOfLabel(to)).slice(0, -1).includes(key));
}

function chainAround(target: ResetTarget, context: Context): Pick<Holdings, 'giver' | 'heirs'> {
  if (target.scope !== 'session') return { heirs: [] };
  const { store } = context;
  const links = linksAfter(keyOf(target.session), store.project(target.project.id));
  return {
    giver: chainOf(target.session, context).at(-2),
    heirs: links.flatMap(({ to }) => sessionOfLabel(to, store) ?? []),
  };
}

/** What a reset would affect. */
export async function holdingsOf(target: ResetTarget, context: Context): Promise<Holdings> {
  const { store } = context;
  const projects = target.scope === 'all' ? store.projects() : [store.project(target.project.id)];
  const notes = projects.flatMap((project) => notesIn(project, target));
  const snapshotFolders =
    target.scope === 'session'
      ? [sessionPaths(store.home, keyOf(target.session)).snapshots]
      : projects.map(({ paths }) => paths.copies);
  const keys = new Set(keysIn(store, target));
  const found = [...(await findSessions(context, target.scope === 'all' ? undefined : target.project))].filter(
    (session) => target.scope !== 'session' || keyOf(session) === keyOf(target.session),
  );
  return {
    sessions: keys.size,
    pins: notes.filter(isPin).length,
    tasks: notes.filter(isTask).length,
    snapshots: snapshotFolders.flatMap(namesIn).length,
    handoffs: projects.flatMap((project) => handoffsIn(project, target)).length,
    unrecorded: found.filter((session) => !keys.has(keyOf(session))).length,
    live: found.filter(({ isLive }) => isLive),
    trees: [...new Set(found.map(({ project }) => project.root))].sort(),
    refusals: target.scope === 'session' ? 0 : projects.flatMap((project) => project.firings()).length,
    ...chainAround(target, context),
  };
}

/** A fork starts with a copy of its parent's events, under another id. */
async function forgetInForks(session: Session, project: ProjectStore, context: Context): Promise<void> {
  const checksums = new Set<string>();
  await loadAlone(session, withOwnProblems(context), { observe: (event) => checksums.add(checksumOfEvent(event)) });
  if (checksums.size > 0) project.addForgottenEvents([...checksums]);
}

/** What an heir keeps may quote the session that it continued. */
function removeInherited({ to }: Link, store: Store): void {
  const { inheritance, briefs, replay, report, listing } = sessionPaths(store.home, keyOfLabel(to));
  for (const path of [inheritance, briefs, replay, report, listing]) store.files.remove(path);
}

async function resetSession(target: ResetTarget & { scope: 'session' }, context: Context): Promise<void> {
  const { store } = context;
  const [project, key] = [store.project(target.project.id), keyOf(target.session)];
  const [notes, handoffs] = [notesIn(project, target), handoffsIn(project, target)];
  const heirs = linksAfter(key, project);
  const cut = project.links().filter(({ from, to }) => [from, to].map(keyOfLabel).includes(key));
  await forgetInForks(target.session, project, context);
  store.addCutoffs([`session-${key}`]);
  for (const note of notes) project.removeNote(note);
  for (const handoff of handoffs) project.takeHandoff(treeOf(handoff));
  for (const link of cut) project.removeLink(link);
  for (const link of heirs) removeInherited(link, store);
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
