// A new session gets no other session's state unless someone handed it over. This path loads no record.

import { workTreeOf } from '../disk/project.ts';
import { attempt } from '../failure.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { keyOf, type Run, type Session } from '../session/session.ts';
import { pinnedPaths, projectDocuments, takeSnapshot } from '../session/snapshot.ts';
import { waitingHandoff } from '../store/handoffs.ts';
import { notesFor, readNotes } from '../store/notes.ts';
import { turnToSpeak } from './speak-once.ts';

export async function atNewSession(
  call: HookCall & { moment: 'start' },
  session: Session,
  run: Run,
): Promise<HookAnswer> {
  const maySpeak = turnToSpeak(call, session, run, []);
  const root = workTreeOf(session.project, call.folder);
  const notes = notesFor(readNotes(session.project.id, run.problems), keyOf(session));
  await attempt(run.problems, async () => {
    const documents = await projectDocuments(root, run);
    takeSnapshot(session, [...documents.map(({ path }) => path), ...pinnedPaths(root, notes)], run);
  });

  // A fork carries its parent's context, and the notes with it.
  if (call.cause === 'fork') return {};
  const handoff = waitingHandoff(session.project.id, run.problems);
  if ((!handoff && notes.length === 0) || !(await maySpeak())) return {};
  const { handedOver, opening } = await import('./opening.ts');
  return (handoff && (await handedOver(handoff, call, session, run))) ?? opening(root, notes, session, run);
}
