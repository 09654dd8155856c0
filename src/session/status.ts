// A session's state as a person wants it: the data behind `dogear status`.

import { pathOf } from '../brief/notation.ts';
import type { Project } from '../disk/project.ts';
import { HOSTS } from '../hosts/list.ts';
import { isPin, type Note } from '../notes/note.ts';
import type { CheckState } from '../progress/checks.ts';
import { currentChecks } from '../progress/checks.ts';
import type { GitState, Situation } from '../progress/situation.ts';
import { type TaskList, taskLists } from '../progress/tasks.ts';
import { changedFiles, currentActions, latestTurn } from '../progress/work.ts';
import type { EntryOf } from '../record/entry.ts';
import {
  type Delivery,
  deliveryFile,
  lastActivity,
  newestProblem,
  type Problem,
  problemFile,
} from '../store/activity.ts';
import { waitingHandoff } from '../store/handoffs.ts';
import { storeHome } from '../store/home.ts';
import { launcherProblem } from '../store/launcher-problem.ts';
import { storeIsReadOnly } from '../store/read-only.ts';
import { summaryFile } from '../store/sessions.ts';
import { callingHosts } from './choose.ts';
import { keyOf, type Run, type Session } from './session.ts';

export interface Status {
  project: string;
  session: { host: string; id: string; transcript?: string; compactions: number; lastActiveAt?: number } | null;
  request: { at: number; text: string; progress: string } | null;
  git: GitState | null;
  tasks: TaskList[];
  checks: CheckState[];
  actions: EntryOf<'action'>[];
  changedFiles: string[];
  /** Files that are not as the agent last saw them. */
  drifted: { path: string; drift: string }[];
  pins: Note[];
  handoff: { from: string; expiresAt: number } | null;
  lastSave: number | null;
  lastBrief: Delivery | null;
  lastHookRun: number | null;
  lastError: Problem | null;
  /** What is wrong at this moment. */
  problems: string[];
}

export function statusOf(situation: Situation, project: Project, session: Session | undefined, run: Run): Status {
  const { state } = situation;
  const { problems } = run;
  const key = session && keyOf(session);
  const [request] = latestTurn(state);
  const handoff = waitingHandoff(project.id, problems);
  const hosts = session ? [session.host] : HOSTS;
  const errors = [
    launcherProblem(),
    ...hosts.map(({ name }) => problemFile({ hostName: name }).read(problems)),
    key ? problemFile({ key }).read(problems) : undefined,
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
    request: request ? { at: request.at, text: request.text, progress: state.progress } : null,
    git: situation.git ?? null,
    tasks: taskLists(situation),
    checks: currentChecks(situation),
    actions: currentActions(state.actions),
    changedFiles: changedFiles(situation).map(({ path }) => pathOf(situation, path)),
    drifted: [...situation.drifts].map(([path, { drift }]) => ({ path: pathOf(situation, path), drift })),
    pins: situation.notes.filter(isPin),
    handoff: handoff ? { from: handoff.from.id, expiresAt: handoff.expiresAt } : null,
    lastSave: (key && summaryFile(key).read(problems)?.savedAt) || null,
    lastBrief: (key && deliveryFile(key).read(problems)) || null,
    lastHookRun: Math.max(...hosts.map(({ name }) => lastActivity(name).ranAt ?? 0)) || null,
    lastError: newestProblem(errors) ?? null,
  };
  // In an agent's sandbox that is as it should be.
  if (storeIsReadOnly() && callingHosts().length === 0)
    problems.push(`The store in ${storeHome()} cannot be written from here.`);
  return { ...status, problems: [...new Set(problems)] };
}
