// The two ends of a session. Neither reads a transcript, unless there is a handoff or a relayed change to see to.

import { composeOpening } from '../brief/openings.ts';
import type { Context } from '../context.ts';
import { workTreeOf } from '../disk/project.ts';
import { projectDocumentPaths, takeSnapshot } from '../documents/snapshot.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { notesFor } from '../notes/note.ts';
import { mayHavePendingChanges, recentSenders } from '../notes/relay/scan.ts';
import type { Session } from '../session/session.ts';
import { keyOf, nameOfSession, storeOf } from '../session/session.ts';
import { blankSituation } from '../situation/blank.ts';
import { claimName, maySpeak } from './duplicates.ts';
import { reportProblems } from './failures.ts';
import type { HookProcess } from './handler.ts';
import { openHook } from './session-hook.ts';

const fullTier = () => import('./full-tier.ts');

/** A new session gets the project's pins and tasks. It gets another session's work only if someone handed that over. */
async function greet(call: HookCall<'start'>, session: Session, context: Context): Promise<HookAnswer> {
  const { store, problems } = context;
  const project = store.project(session.project.id);
  const root = workTreeOf(session.project, call.folder);
  const notes = notesFor(project.notes(problems), [keyOf(session)]);
  await problems.attempt(async () =>
    takeSnapshot(storeOf(session, context), await projectDocumentPaths(root, notes, context), context),
  );

  // A fork carries its parent's conversation, and the notes with it.
  if (call.cause === 'fork') return {};
  const handoff = project.waitingHandoff(session.project.root, problems);
  if ((!handoff && notes.length === 0) || !(await maySpeak(call, claimName(call, []), session, context))) return {};
  const taken = handoff && (await (await fullTier()).takeHandoff(handoff, call, session, context));
  if (taken) return { forAgent: taken.brief, notice: `dogear handed over ${nameOfSession(taken.from)}.` };
  const forAgent = composeOpening(blankSituation(root, notes, session, context));
  return forAgent ? { forAgent, notice: "dogear gave the agent this project's pins and open tasks." } : {};
}

export async function atStart(call: HookCall<'start'>, session: Session, context: Context): Promise<HookAnswer> {
  // After `/clear`, this session can start before the one that relayed a pin or a handoff has ended.
  await context.problems.attempt(async () => {
    const senders = recentSenders(context);
    if (senders.length > 0) await (await fullTier()).applyChangesOf(senders, context);
  });
  if (context.config.start.length === 0) return greet(call, session, context);
  return (await fullTier()).withStartCommands(call, session, context, greet);
}

/** Codex waits only briefly, so this skips the store's upkeep, and writes nothing unless a change was relayed. */
export async function atSessionEnd(call: HookCall<'sessionEnd'>, hook: HookProcess): Promise<HookAnswer> {
  const { session, context } = await openHook(call, hook, call.withinMs);
  if (!(await mayHavePendingChanges(session, context))) return {};
  const { problems } = context;
  await problems.attempt(async () => (await fullTier()).applyChangesOf([session], context));
  if (problems.all.length > 0) await reportProblems(problems.all, session, context);
  return {};
}
