// Changes that so far exist only in a transcript. A query shows them, and a hook or a command that writes applies them.

import { resolve } from 'node:path';
import type { Context } from '../../context.ts';
import { workTreeOf } from '../../disk/project.ts';
import { messageOf } from '../../runtime/failure.ts';
import type { LoadedSession } from '../../session/load.ts';
import { chainKeysOf, loadSession } from '../../session/load.ts';
import type { Session } from '../../session/session.ts';
import { applyHandoffChange, applyNoteChange, draftOf } from '../change.ts';
import type { Note } from '../note.ts';
import { isTask, notesFor } from '../note.ts';
import { findNote, pinnablePath } from '../rules.ts';
import type { HandoffChange, NoteChange, RelayedChange } from './format.ts';
import { isHandoffChange } from './format.ts';

export function pendingIn({ session, stored, record }: LoadedSession, { store, clock }: Context): RelayedChange[] {
  if (!record.relayed) return [];
  const applied = store.project(session.project.id).appliedChanges();
  return record.relayed
    .filter(({ id, at, from }) => from === stored.key && !stored.isForgotten(at) && !applied.has(id))
    .map((relayed) => ({ ...relayed, at: Math.min(relayed.at, clock.now()) }))
    .sort((a, b) => a.at - b.at);
}

/** A relayed change is outside data: it cannot reach another chain's notes, and what it adds is the agent's. */
function vetted(
  change: NoteChange,
  at: number,
  notes: Note[],
  sender: LoadedSession,
  context: Context,
): NoteChange | undefined {
  const inReach = notesFor(notes, chainKeysOf(sender));
  if (change.action === 'unpin') return inReach.some(({ id }) => id === change.pinId) ? change : undefined;
  if (change.action === 'mark') return { ...change, task: findNote(inReach.filter(isTask), change.task, 'task').id };
  const note: Note = { ...change.note, at, by: 'agent', text: context.redact(change.note.text) };
  const root = workTreeOf(sender.session.project, sender.state.place?.folder);
  if (note.kind === 'file') note.text = pinnablePath(root, resolve(root, note.text), note.text);
  return { action: 'add', note };
}

/** The notes as they will be once the sender's changes are applied. A change that breaks a rule is added to the problems. */
function draftChanges(
  pending: RelayedChange[],
  notes: Note[],
  sender: LoadedSession,
  context: Context,
): { notes: Note[]; accepted: [NoteChange, number][] } {
  const draft = draftOf(notes);
  const accepted: [NoteChange, number][] = [];
  for (const { change: asked, at } of pending) {
    if (isHandoffChange(asked)) continue;
    try {
      const change = vetted(asked, at, draft.notes(), sender, context);
      if (!change) continue;
      applyNoteChange(draft, change, at, context);
      accepted.push([change, at]);
    } catch (error) {
      context.problems.add(`A change that the agent made in its sandbox was refused: ${messageOf(error)}`);
    }
  }
  return { notes: draft.notes(), accepted };
}

export function withPendingChanges(notes: Note[], sender: LoadedSession, context: Context): Note[] {
  return draftChanges(pendingIn(sender, context), notes, sender, context).notes;
}

/** Writes the changes first and marks them as applied after, so a crash or a duplicate hook only applies them again. */
export async function applyPendingChanges(sender: LoadedSession, context: Context): Promise<void> {
  const pending = pendingIn(sender, context);
  const project = context.store.project(sender.session.project.id);
  const applyToHandoffs = ({ change, at }: { change: HandoffChange; at: number }): Promise<void> =>
    context.problems.attempt(() => applyHandoffChange(project, change, at, context, sender.session));
  const handoffs = pending.flatMap(({ change, at }) => (isHandoffChange(change) ? { change, at } : []));
  const takeover = handoffs.findLast(({ change }) => change.action === 'takeOver');
  if (takeover) await applyToHandoffs(takeover);
  if (pending.length > 0) {
    const { accepted } = draftChanges(pending, project.notes(context.problems), sender, context);
    for (const [change, at] of accepted) applyNoteChange(project, change, at, context);
  }
  const handoff = handoffs.findLast(({ change }) => change.action !== 'takeOver');
  // A relayed change can arrive after a later one, which then stands.
  if (handoff && handoff.at >= (project.waitingHandoff(sender.session.project.root)?.at ?? 0))
    await applyToHandoffs(handoff);
  for (const { id } of pending) project.markApplied(id);
  sender.record.relayed = undefined;
}

export async function applyChangesOf(senders: Session[], context: Context): Promise<void> {
  for (const sender of senders) await applyPendingChanges(await loadSession(sender, context), context);
}
