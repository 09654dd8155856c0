// A session's state as a person wants it: the data behind `dogear status`.

import { pathOf } from '../brief/notation.ts';
import type { Context } from '../context.ts';
import { callingHosts, HOSTS } from '../hosts/list.ts';
import { isPin, type Note, notesFor } from '../notes/note.ts';
import type { CheckState } from '../progress/checks.ts';
import { currentChecks } from '../progress/checks.ts';
import type { GitState, Situation } from '../progress/situation.ts';
import { type TaskList, taskLists } from '../progress/tasks.ts';
import { changedFiles, currentActions, latestTurn, requestProgress, undoneFiles } from '../progress/work.ts';
import type { ActionState } from '../record/commits.ts';
import { isOnAnotherBranch } from '../record/files.ts';
import type { LoadedSession } from '../session/load.ts';
import { currentTreeOf } from '../session/work-tree.ts';
import { blankSituation } from '../situation/blank.ts';
import { hostErrorFile, lastActivity, launcherError, newestError } from '../store/activity.ts';
import { keyOfLabel } from '../store/layout.ts';
import type { Delivery, HookError } from '../store/schemas.ts';

/** The other end of a link, and when it was made. */
export interface Linked {
  host: string;
  id: string;
  at: number;
}

export interface Status {
  project: string;
  session: { host: string; id: string; transcript?: string; compactions: number; lastActiveAt?: number } | null;
  request: { at: number; text: string; about?: string; progress: string } | null;
  git: GitState | null;
  /** Why git could not be asked. */
  unchecked: string | null;
  tasks: TaskList[];
  checks: CheckState[];
  actions: ActionState[];
  changedFiles: string[];
  /** Files whose changes the work tree no longer has. */
  undoneFiles: { path: string; how?: string }[];
  /** Files that are not as the agent last saw them. */
  drifted: { path: string; drift: string }[];
  pins: Note[];
  handoff: { from: string; expiresAt: number } | null;
  /** One that nobody took in time. */
  expiredHandoff: { from: string; expiresAt: number } | null;
  /** The sessions whose work this one continues, oldest first. */
  continues: Linked[];
  /** The sessions that took this one over. */
  continuedBy: Linked[];
  lastSave: number | null;
  lastBrief: Delivery | null;
  lastHookRun: number | null;
  lastError: HookError | null;
  /** What is wrong at this moment. */
  problems: string[];
}

/** The situation of a project in which there is no session: its own pins and tasks. */
export function projectSituation(context: Context): Situation {
  const { project, store, problems } = context;
  return blankSituation(project.root, notesFor(store.project(project.id).notes(problems), []), undefined, context);
}

export function statusOf(situation: Situation, loaded: LoadedSession | undefined, context: Context): Status {
  const session = loaded?.session;
  const { state } = situation;
  const { project, store, env, problems } = context;
  const stored = loaded?.stored;
  const [request] = latestTurn(state);
  const ofProject = store.project(project.id);
  const tree = session ? currentTreeOf(session) : project.root;
  const [handoff, expired] = [ofProject.waitingHandoff(tree, problems), ofProject.expiredHandoff(tree)];
  const heirs = ofProject.links().filter(({ from }) => keyOfLabel(from) === stored?.key);
  const hosts = session ? [session.host] : HOSTS;
  const errors = [
    launcherError(store),
    ...hosts.map(({ name }) => hostErrorFile(store, name).read(problems)),
    stored?.lastError.read(problems),
  ];
  const status = {
    project: situation.root,
    session: session
      ? {
          host: session.host.name,
          id: session.id,
          transcript: session.transcript,
          compactions: state.compactions.length,
          lastActiveAt: state.lastAt,
        }
      : null,
    request: request
      ? { at: request.at, text: request.text, about: request.about, progress: requestProgress(state) }
      : null,
    git: situation.git ?? null,
    unchecked: situation.unchecked ?? null,
    tasks: taskLists(situation),
    checks: currentChecks(situation),
    actions: currentActions(state.actions),
    changedFiles: changedFiles(situation).map(({ path }) => pathOf(situation, path)),
    undoneFiles: undoneFiles(situation).map(({ path, undone }) => ({
      path: pathOf(situation, path),
      how: undone?.how,
    })),
    drifted: [...situation.drifts]
      .filter(([path]) => !isOnAnotherBranch(state.files.get(path)))
      .map(([path, { drift }]) => ({ path: pathOf(situation, path), drift })),
    pins: situation.notes.filter(isPin),
    handoff: handoff ? { from: handoff.from.id, expiresAt: handoff.expiresAt } : null,
    expiredHandoff: expired ? { from: expired.from.id, expiresAt: expired.expiresAt } : null,
    continues: loaded?.links.map(({ from: { host, id }, at }) => ({ host, id, at })) ?? [],
    continuedBy: heirs.map(({ to: { host, id }, at }) => ({ host, id, at })).sort((a, b) => a.at - b.at),
    lastSave: stored?.listing(problems)?.savedAt ?? null,
    lastBrief: stored?.delivery.read(problems) ?? null,
    lastHookRun: Math.max(...hosts.map(({ name }) => lastActivity(store, name).ranAt ?? 0)) || null,
    lastError: newestError(errors) ?? null,
  };
  // In an agent's sandbox a read-only store is as it should be.
  if (store.isReadOnly() && callingHosts(env).length === 0)
    problems.add(`The store in ${store.home} cannot be written from here.`);
  return { ...status, problems: problems.all };
}
