// Looks at the disk, git and the store for all that a brief needs beside the record.

import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Context } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { gitState } from '../disk/git.ts';
import { projectAt, workTreeOf } from '../disk/project.ts';
import { expandHome, realPathOf } from '../disk/real-path.ts';
import type { SessionDocuments } from '../documents/session-documents.ts';
import { sessionDocuments } from '../documents/session-documents.ts';
import type { Note } from '../notes/note.ts';
import { isPin, notesFor } from '../notes/note.ts';
import { withPendingChanges } from '../notes/relay/pending.ts';
import type { Situation, Workspace } from '../progress/situation.ts';
import { changedFiles } from '../progress/work.ts';
import { Problems } from '../runtime/problems.ts';
import type { LoadedSession } from '../session/load.ts';
import { keyOf } from '../session/session.ts';
import { pathWithin, resolvePath } from '../text/paths.ts';
import { blankSituation } from './blank.ts';

const MOST_UNCOMMITTED = 2000;

/** An agent can work in a second work tree without ever moving there, so its latest edit is asked first. */
function formerRootOf({ session, state }: LoadedSession, root: string): string | undefined {
  const edited = changedFiles({ state }).at(-1)?.path;
  const isInProject = edited !== undefined && projectAt(dirname(edited)).id === session.project.id;
  const folder = isInProject ? dirname(edited) : state.workPlace?.folder;
  if (folder === undefined) return undefined;
  const tree = existsSync(folder) ? workTreeOf(session.project, folder) : pathWithin(root, folder) ? root : folder;
  return realPathOf(tree) === realPathOf(root) ? undefined : tree;
}

function modificationTimes(paths: string[]): Map<string, number> {
  const times = new Map<string, number>();
  for (const path of new Set(paths)) {
    const stats = fileStats(expandHome(path));
    if (stats) times.set(path, Math.floor(stats.mtimeMs));
  }
  return times;
}

async function gatherWorkspace(
  loaded: LoadedSession,
  folder: string,
  notes: Note[],
  context: Context,
  gaps: Problems,
): Promise<Workspace & SessionDocuments> {
  const root = workTreeOf(loaded.session.project, folder);
  const noDocuments: SessionDocuments = { documents: [], drifts: new Map(), snapshotPaths: [] };
  // On another machine there is no telling which home folder `~` would mean.
  if (!existsSync(root)) return { root, folder, home: '~', modifiedAt: undefined, ...noDocuments };

  const pendingGit = gitState(root);
  const found = (await gaps.attempt(() => sessionDocuments(loaded, root, notes, context, gaps))) ?? noDocuments;
  const git = await pendingGit;
  const modifiedAt = modificationTimes([
    ...loaded.state.files.keys(),
    ...found.documents.map(({ path }) => path),
    ...(git?.uncommitted.slice(0, MOST_UNCOMMITTED) ?? []),
  ]);
  return {
    root,
    folder,
    home: expandHome('~'),
    git: git && { ...git, branch: git.branch && context.redact(git.branch) },
    modifiedAt,
    formerRoot: formerRootOf(loaded, root),
    ...found,
  };
}

/** `folder` is where the agent is now, if a hook has said. */
export async function gatherSituation(
  loaded: LoadedSession,
  context: Context,
  folder?: string,
): Promise<Situation & SessionDocuments> {
  const { session, state } = loaded;
  const gaps = new Problems();
  const all = withPendingChanges(context.store.project(session.project.id).notes(gaps), loaded, context);
  const notes = notesFor(all, keyOf(session)).filter((note) => session.agentId === undefined || isPin(note));
  const here = resolvePath('', folder ?? state.place?.folder ?? session.project.root);
  const workspace = await gatherWorkspace(loaded, here, notes, context, gaps);
  context.problems.add(...gaps.all);
  return {
    ...blankSituation(workspace.root, notes, session, context),
    ...workspace,
    state,
    gaps: [...loaded.gaps, ...gaps.all],
  };
}
