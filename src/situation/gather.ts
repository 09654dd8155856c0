// Looks at the disk, git and the store for all that a brief needs beside the record.

import { existsSync } from 'node:fs';
import type { Context } from '../context.ts';
import { workTreeOf } from '../disk/project.ts';
import { expandHome } from '../disk/real-path.ts';
import type { SessionDocuments } from '../documents/session-documents.ts';
import { sessionDocuments } from '../documents/session-documents.ts';
import { isPin, notesFor } from '../notes/note.ts';
import { withPendingChanges } from '../notes/relay/pending.ts';
import type { Situation } from '../progress/situation.ts';
import type { EntryOf } from '../record/entry.ts';
import { Problems } from '../runtime/problems.ts';
import type { LoadedSession } from '../session/load.ts';
import { chainKeysOf } from '../session/load.ts';
import { keyOf } from '../session/session.ts';
import { resolvePath } from '../text/paths.ts';
import { blankSituation } from './blank.ts';
import { addModificationTimes } from './changes.ts';
import { keptOver } from './kept.ts';
import { unopenedFiles } from './unopened.ts';
import { witness } from './witness.ts';

/**
 * `folder` is where the agent is now, if a hook has said. Only a brief that follows a `compaction` may count on what the
 * host has kept.
 */
export async function gatherSituation(
  loaded: LoadedSession,
  context: Context,
  folder?: string,
  compaction?: EntryOf<'compaction'>,
): Promise<Situation & SessionDocuments> {
  const { session, state } = loaded;
  const gaps = new Problems();
  const project = context.store.project(session.project.id);
  const all = withPendingChanges(project.notes(gaps), loaded, context);
  const notes =
    session.agentId === undefined
      ? notesFor(all, chainKeysOf(loaded))
      : notesFor(all, project.chainKeys(keyOf(session))).filter(isPin);
  const here = resolvePath('', folder ?? state.place?.folder ?? session.project.root);
  const root = workTreeOf(session.project, here);
  const isHere = existsSync(root);
  const { summary, keptSince } = keptOver(compaction);
  // Git runs while the documents are read.
  const [testimony, found = { documents: [], drifts: new Map(), snapshotPaths: [] }] = await Promise.all([
    witness(loaded, root, context),
    isHere ? gaps.attempt(() => sessionDocuments(loaded, root, notes, summary, context, gaps)) : undefined,
  ]);
  const { modifiedAt, restamped = [] } = testimony;
  // Only a document has snapshots, which can show a change where the time of the file proves none.
  for (const path of restamped)
    if (!found.documents.some((document) => document.path === path)) found.drifts.delete(path);
  if (modifiedAt)
    addModificationTimes(
      modifiedAt,
      found.documents.map(({ path }) => path),
    );
  context.problems.add(...gaps.all);
  return {
    ...blankSituation(root, notes, session, context),
    ...testimony,
    ...found,
    summary,
    keptSince,
    unopened: isHere ? unopenedFiles(summary, state, root) : [],
    modifiedAt,
    folder: here,
    // On another machine there is no telling which home folder `~` would mean.
    home: isHere ? expandHome('~') : '~',
    gaps: [...loaded.gaps, ...gaps.all],
  };
}
