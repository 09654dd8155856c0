// Changes that so far exist only as receipts: a query shows them, and a hook or a command that writes makes them.
import { resolve } from 'node:path';
import { workTreeOf } from '../disk/project.ts';
import { attempt, messageOf } from '../failure.ts';
import { isTask, type Note } from '../notes/note.ts';
import type { Receipt } from '../notes/relay/format.ts';
import { leaveHandoff, takeHandoff, waitingHandoff } from '../store/handoffs.ts';
import { readNotes, removeNote, writeNote } from '../store/notes.ts';
import { markTaken, takenReceipts } from '../store/taken.ts';
import { chooseOneSession } from './choose.ts';
import type { Loaded } from './load.ts';
import { findNote, pinnablePath, requireValid } from './note-rules.ts';
import { keyOf, labelOf, type Run } from './session.ts';

function untakenIn({ session, record }: Loaded): Receipt[] {
  const taken = takenReceipts(session.project.id);
  return (record.receipts ?? [])
    .filter(({ id, at, from }) => from === keyOf(session) && at > record.cutoff && !taken.has(id))
    .map((receipt) => ({ ...receipt, at: Math.min(receipt.at, Date.now()) }))
    .sort((a, b) => a.at - b.at);
}

/** A receipt is outside data: it replaces no note, and what it adds is the agent's whatever it says. */
function withReceipt(notes: Note[], { at, from, change }: Receipt, { session, state }: Loaded, run: Run): Note[] {
  const inReach = notes.filter((note) => note.session === undefined || note.session === from);
  switch (change.action) {
    case 'add': {
      if (notes.some(({ id }) => id === change.note.id)) return notes;
      const note: Note = { ...change.note, at, by: 'agent', text: run.redact(change.note.text) };
      const root = workTreeOf(session.project, state.place?.folder);
      if (note.kind === 'file') note.text = pinnablePath(root, resolve(root, note.text), note.text);
      requireValid(note, notes, run.config.budget);
      return [...notes, note];
    }
    case 'unpin':
      return notes.filter((note) => note.id !== change.pinId || isTask(note) || !inReach.includes(note));
    case 'mark': {
      const task = findNote(inReach.filter(isTask), change.task, 'task');
      return notes.map((note) => (note === task ? { ...task, status: change.status, changedAt: at } : note));
    }
    default:
      return notes;
  }
}

function replay(notes: Note[], receipts: Receipt[], loaded: Loaded, run: Run): Note[] {
  return receipts.reduce((current, receipt) => {
    try {
      return withReceipt(current, receipt, loaded, run);
    } catch (error) {
      run.problems.push(`A change that the agent made in its sandbox was refused: ${messageOf(error)}`);
      return current;
    }
  }, notes);
}

/** The project's notes as they will be once this session's receipts are taken. */
export function withReceipts(notes: Note[], loaded: Loaded, run: Run): Note[] {
  return replay(notes, untakenIn(loaded), loaded, run);
}

async function settleHandoff({ at, change }: Receipt, { session }: Loaded): Promise<void> {
  // What was asked for later stands.
  if ((waitingHandoff(session.project.id, [])?.at ?? 0) > at) return;
  if (change.action !== 'handoff') return void takeHandoff(session.project.id);
  const from = change.sessionId === session.id ? session : await chooseOneSession({ session: change.sessionId });
  if (from.project.id === session.project.id)
    leaveHandoff({ at, expiresAt: at + change.hours * 3_600_000, from: labelOf(from) });
}

/** The marks go last, and a replay gives the same notes again, so neither a crash nor a twin hook loses or doubles one. */
export async function takeReceipts(loaded: Loaded, run: Run): Promise<void> {
  const projectId = loaded.session.project.id;
  const receipts = untakenIn(loaded);
  const before = readNotes(projectId, run.problems);
  const after = replay(before, receipts, loaded, run);
  for (const note of after) if (!before.includes(note)) writeNote(projectId, note);
  // A twin may have written a note that is added and removed here, so removal does not go by `before` alone.
  const added = receipts.flatMap(({ change }) => (change.action === 'add' ? change.note : []));
  for (const note of [...before, ...added]) if (!after.some(({ id }) => id === note.id)) removeNote(projectId, note);
  const handoff = receipts.findLast(({ change }) => change.action === 'handoff' || change.action === 'cancelHandoff');
  if (handoff) await attempt(run.problems, () => settleHandoff(handoff, loaded));
  for (const { id } of receipts) markTaken(projectId, id);
  loaded.record.receipts = undefined;
}
