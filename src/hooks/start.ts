// The two ends of a session. The start reads no transcript, unless there is a handoff or something left undone to see to.

import { composeOpening } from '../brief/opening.ts';
import type { Context } from '../context.ts';
import { withOwnProblems } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { workTreeOf } from '../disk/project.ts';
import { projectDocumentPaths, takeSnapshot } from '../documents/snapshot.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { notesFor } from '../notes/note.ts';
import { mayHavePendingChanges, recentSenders } from '../notes/relay/scan.ts';
import { noteEnded } from '../session/ending.ts';
import type { Session } from '../session/session.ts';
import { budgetOf, keyOf, labelOf, nameOfSession, storeOf } from '../session/session.ts';
import { currentTreeOf } from '../session/work-tree.ts';
import { blankSituation } from '../situation/blank.ts';
import { bytesOf } from '../text/clip.ts';
import { claimName, maySpeak } from './duplicates.ts';
import { closeEarlierSessions, endClearedSession, pointerFor } from './earlier-sessions.ts';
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

  // A fork carries its parent's conversation, and the notes with it, unless they were in a slot or the host keeps none.
  const isFork = call.cause === 'fork';
  if (isFork && call.replayKey === undefined)
    return session.host.hooks.slot ? (await fullTier()).refillSlot(call, session, context) : {};
  const tree = currentTreeOf(session, call.folder);
  // A one-off run does this too, since a few of those push a killed session off the list of recent ones.
  if (context.config.pointer) await problems.attempt(() => closeEarlierSessions(session, tree, context));
  const isFreshStart = !isFork && !storeOf(session, context).presence.read()?.oneOff;
  const handoff = isFreshStart ? project.waitingHandoff(tree, problems) : undefined;
  const pointer =
    isFreshStart && context.config.pointer ? await problems.attempt(() => pointerFor(tree, context)) : undefined;
  if ((!handoff && !pointer && notes.length === 0) || !(await maySpeak(call, claimName(call, []), session, context)))
    return {};
  const taken = handoff && (await (await fullTier()).takeHandoff(handoff, session, context));
  if (taken) return { forAgent: taken.brief, notice: `dogear handed over ${nameOfSession(taken.from)}.` };
  const forAgent = composeOpening(blankSituation(root, notes, session, context));
  if (!forAgent) return pointer ?? {};
  const opening = { forAgent, notice: "dogear gave the agent this project's pins and open tasks." };
  const both = pointer && {
    forAgent: `${forAgent}\n\n${pointer.forAgent}`,
    notice: `${opening.notice} ${pointer.notice}`,
  };
  return both && bytesOf(both.forAgent) <= budgetOf(session, context) ? both : opening;
}

export async function atStart(call: HookCall<'start'>, session: Session, context: Context): Promise<HookAnswer> {
  if (call.afterClear)
    await context.problems.attempt(() => endClearedSession(session, currentTreeOf(session, call.folder), context));
  // After `/clear`, this session can start before the one that relayed a pin or a handoff has ended.
  await context.problems.attempt(async () => {
    const senders = recentSenders(context);
    if (senders.length > 0) await (await fullTier()).applyChangesOf(senders, context);
  });
  if (context.config.start.length === 0) return greet(call, session, context);
  return (await fullTier()).withStartCommands(call, session, context, greet);
}

/** The host waits only briefly, so this skips the store's upkeep, and does first what cannot be made up for later. */
export async function atSessionEnd(call: HookCall<'sessionEnd'>, hook: HookProcess): Promise<HookAnswer> {
  const { session, context } = await openHook(call, hook, call.withinMs);
  const { store, problems } = context;
  const stored = storeOf(session, context);
  const hasTranscript = fileStats(session.transcript ?? '') !== undefined;
  if (!hasTranscript && !store.label(stored.key)) return {};
  await problems.attempt(() => {
    noteEnded(stored, context.clock.now());
    if (hasTranscript) stored.saveLabel(labelOf(session));
    store.project(session.project.id).addRecentSession(stored.key);
  });
  if (await mayHavePendingChanges(session, context))
    await problems.attempt(async () => (await fullTier()).applyChangesOf([session], context));
  if (problems.all.length > 0) await reportProblems(problems.all, session, context);
  // If this fails or is cut short, the next session's start does it.
  const closing = withOwnProblems(context);
  if (hasTranscript) await closing.problems.attempt(async () => (await fullTier()).closeSession(session, closing));
  return {};
}
