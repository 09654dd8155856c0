// Looks at the disk, git and the store for all that a brief needs beside the record.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { fileStats } from '../disk/files.ts';
import { gitState } from '../disk/git.ts';
import { projectAt, workTreeOf } from '../disk/project.ts';
import { realPathOf } from '../disk/real-path.ts';
import type { KeyDocument } from '../documents/key-document.ts';
import { attempt } from '../failure.ts';
import { isPin, type Note } from '../notes/note.ts';
import type { DocumentState, Drift, Situation, Workspace } from '../progress/situation.ts';
import { changedFiles, rereadCandidates } from '../progress/work.ts';
import { notesFor, readNotes } from '../store/notes.ts';
import { lastOfEach } from '../text/groups.ts';
import { pathWithin, resolvePath } from '../text/paths.ts';
import { Versions } from './drift.ts';
import type { Loaded } from './load.ts';
import { notesSituation, quotableText } from './notes-situation.ts';
import { plansAmong } from './plans.ts';
import { keyOf, type Run } from './session.ts';
import { pinnedPaths, projectDocuments } from './snapshot.ts';
import { usedDocuments } from './used-documents.ts';

const DRIFT_CANDIDATES = 16;
const MOST_UNCOMMITTED = 2000;

export interface Survey extends Situation {
  /** Every key document of the project and the session, for a snapshot. */
  snapshotPaths: string[];
}

async function surveyDocuments(
  loaded: Loaded,
  root: string,
  notes: Note[],
  run: Run,
): Promise<Pick<Survey, 'documents' | 'drifts' | 'snapshotPaths'>> {
  const { state } = loaded;
  const [found, used, pinned] = [
    await projectDocuments(root, run),
    await usedDocuments(root, state, run),
    pinnedPaths(root, notes),
  ];
  const asPinned = pinned.map((path): KeyDocument => ({ path, role: 'other', configured: false }));
  const named = lastOfEach(
    [...used, ...found.filter(({ configured }) => configured), ...asPinned].reverse(),
    ({ path }) => path,
  ).reverse();
  const roles = new Map(found.map(({ path, role }) => [path, role]));
  const plans = await plansAmong(
    named.map((document) => ({ ...document, role: roles.get(document.path) ?? document.role })),
    pinned,
    state,
    run,
  );
  const documents = named.map(({ path, configured }): DocumentState => {
    if (pinned.includes(path)) return { path, reason: 'pinned', text: quotableText(path, run), plan: plans.get(path) };
    return { path, reason: configured ? 'configured' : 'used', plan: plans.get(path) };
  });

  const versions = new Versions(loaded, run);
  const drifts = new Map<string, Drift>();
  const documentPaths = named.map(({ path }) => path);
  const likely = rereadCandidates({ state, root }).map(({ path }) => path);
  const candidates = [...likely.slice(0, DRIFT_CANDIDATES), ...likely.filter(fileStats).slice(0, DRIFT_CANDIDATES)];
  for (const path of new Set([...documentPaths, ...candidates])) {
    const drift = await versions.driftOf(path, documentPaths.includes(path));
    if (drift) drifts.set(path, drift);
  }
  return { documents, drifts, snapshotPaths: [...found.map(({ path }) => path), ...documentPaths] };
}

/** An agent can work in a second work tree without ever moving there, so its latest edit is asked first. */
function formerRootOf({ session, state }: Loaded, root: string): string | undefined {
  const edited = changedFiles({ state }).at(-1)?.path;
  const inProject = edited !== undefined && projectAt(dirname(edited)).id === session.project.id;
  const folder = inProject ? dirname(edited) : state.workPlace?.folder;
  if (folder === undefined) return undefined;
  const tree = existsSync(folder) ? workTreeOf(session.project, folder) : pathWithin(root, folder) ? root : folder;
  return realPathOf(tree) === realPathOf(root) ? undefined : tree;
}

async function surveyWorkspace(
  loaded: Loaded,
  folder: string,
  notes: Note[],
  run: Run,
): Promise<Workspace & Pick<Survey, 'snapshotPaths'>> {
  const { session, state } = loaded;
  const root = workTreeOf(session.project, folder);
  const nothing = { documents: [], drifts: new Map(), snapshotPaths: [] };
  // On another machine there is no telling which home folder `~` would mean.
  if (!existsSync(root)) return { root, folder, home: '~', modifiedAt: undefined, ...nothing };

  const pendingGit = gitState(root);
  const found = (await attempt(loaded.gaps, () => surveyDocuments(loaded, root, notes, run))) ?? nothing;
  const git = await pendingGit;
  const home = resolvePath('', homedir());
  const paths = [
    ...state.files.keys(),
    ...found.documents.map(({ path }) => path),
    ...(git?.uncommitted.slice(0, MOST_UNCOMMITTED) ?? []),
  ];
  const modifiedAt = new Map<string, number>();
  for (const path of paths) {
    const stats = fileStats(path.replace(/^~(?=\/)/, home));
    if (stats) modifiedAt.set(path, Math.floor(stats.mtimeMs));
  }
  return { root, folder, home, git, modifiedAt, formerRoot: formerRootOf(loaded, root), ...found };
}

/** `folder` is where the agent is now, if a hook has said. */
export async function survey(loaded: Loaded, run: Run, folder?: string): Promise<Survey> {
  const { session, state, gaps } = loaded;
  const known = gaps.length;
  const stored = readNotes(session.project.id, gaps);
  const all = loaded.record.receipts ? (await import('./receipts.ts')).withReceipts(stored, loaded, run) : stored;
  const notes = notesFor(all, keyOf(session)).filter((note) => session.agentId === undefined || isPin(note));
  const here = resolvePath('', folder ?? state.place?.folder ?? session.project.root);
  const workspace = await surveyWorkspace(loaded, here, notes, run);
  run.problems.push(...gaps.slice(known));
  const { git } = workspace;
  return {
    ...notesSituation(workspace.root, notes, session, run),
    ...workspace,
    git: git && { ...git, branch: git.branch && run.redact(git.branch) },
    state,
    problems: gaps,
  };
}
