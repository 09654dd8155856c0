// The documents that a session's brief may name, with their plans and their drift.

import type { Context } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { isNotUtf8, notUtf8, readTextFile } from '../disk/text-file.ts';
import type { Note } from '../notes/note.ts';
import { rereadCandidates } from '../progress/likely-files.ts';
import type { DocumentState, Drift, Workspace } from '../progress/situation.ts';
import type { Problems } from '../runtime/problems.ts';
import { lastOfEach } from '../text/groups.ts';
import type { Passage } from '../text/passage.ts';
import { pathWithin } from '../text/paths.ts';
import type { SeenFiles } from './drift.ts';
import { FileHistory } from './drift.ts';
import { findDocuments } from './find.ts';
import type { KeyDocument } from './key-document.ts';
import { pinnedDocument, pinnedPaths } from './pinned.ts';
import { plansAmong, takesUp } from './plans/session-plans.ts';
import { usedDocuments } from './used.ts';

const DRIFT_CANDIDATES = 16;

export interface SessionDocuments extends Pick<Workspace, 'documents' | 'drifts'> {
  /** Every key document of the project and the session, for a snapshot. */
  snapshotPaths: string[];
}

/** A plan or a pinned file that cannot be read is added to `gaps`, which the brief gives. */
export async function sessionDocuments(
  session: SeenFiles,
  root: string,
  notes: Note[],
  summary: Passage,
  context: Context,
  gaps: Problems,
): Promise<SessionDocuments> {
  const { state } = session;
  const found = await findDocuments(root, context.config.documents, context.problems);
  const used = await usedDocuments(root, state, context);
  const pinned = pinnedPaths(root, notes);
  const asPinned = pinned.map((path): KeyDocument => ({ path, role: 'other', configured: false }));
  const named = lastOfEach(
    [...used, ...found.filter(({ configured }) => configured), ...asPinned].reverse(),
    ({ path }) => path,
  ).reverse();
  const roles = new Map(found.map(({ path, role }) => [path, role]));
  const withRoles = named.map((document) => ({ ...document, role: roles.get(document.path) ?? document.role }));
  for (const document of withRoles.filter(({ path }) => isNotUtf8(readTextFile(path)))) {
    const guidesWork = document.role === 'plan' || takesUp(state, pinned, document);
    (guidesWork ? gaps : context.problems).add(notUtf8(pathWithin(root, document.path) ?? document.path));
  }
  const plans = await plansAmong(withRoles, pinned, state, context);
  const documents = named.map(({ path, configured }): DocumentState => {
    const plan = plans.get(path);
    return pinned.includes(path)
      ? { ...pinnedDocument(path, context), plan }
      : { path, reason: configured ? 'configured' : 'used', plan };
  });

  const history = new FileHistory(session, context);
  const drifts = new Map<string, Drift>();
  const documentPaths = named.map(({ path }) => path);
  const likely = rereadCandidates({ state, root, summary }).map(({ path }) => path);
  const candidates = [...likely.slice(0, DRIFT_CANDIDATES), ...likely.filter(fileStats).slice(0, DRIFT_CANDIDATES)];
  for (const path of new Set([...documentPaths, ...candidates])) {
    const drift = await history.driftOf(path, documentPaths.includes(path));
    if (drift) drifts.set(path, drift);
  }
  return { documents, drifts, snapshotPaths: [...found.map(({ path }) => path), ...documentPaths] };
}
