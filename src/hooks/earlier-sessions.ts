// What a new session's start does about the sessions before it. As a rule their own last hook has left it all ready.

import { composePointer } from '../brief/pointer.ts';
import type { Context } from '../context.ts';
import { withOwnProblems } from '../context.ts';
import { branchAt } from '../disk/git/folders.ts';
import type { HookAnswer } from '../hosts/contract/hooks.ts';
import { isSameProcess } from '../runtime/client-process.ts';
import { Deadline } from '../runtime/deadline.ts';
import { hasEnded, noteEnded, placeKey, presenceOf } from '../session/ending.ts';
import { POINTER_MS, standingWork } from '../session/left-work.ts';
import type { DatedSession, Session } from '../session/session.ts';
import { keyOf, sessionWithKey, shortIdOf, storeOf } from '../session/session.ts';
import { currentTreeOf } from '../session/work-tree.ts';
import { ownCommand } from '../situation/blank.ts';
import type { Presence } from '../store/schemas.ts';

/** A session that ended this lately is the one that `/clear` has replaced. */
const JUST_NOW_MS = 5000;
/** For reading the sessions that ended without a hook. Each is read only once. */
const CLOSING_MS = 1500;

/** The other recent sessions of this project, the newest first. */
function neighboursOf(current: Session, context: Context): DatedSession[] {
  return context.store
    .project(current.project.id)
    .recentSessions()
    .flatMap((key) => (key !== keyOf(current) && sessionWithKey(key, context.store)) || [])
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
}

/**
 * Codex ends a cleared session only when the client exits, and hooks from an earlier release never do. Which session was
 * cleared shows by the client's process. If that is unknown or serves other terminals too, there must be only one that it could be.
 */
export function endClearedSession(current: Session, tree: string, context: Context): void {
  const now = context.clock.now();
  const client = storeOf(current, context).presence.read()?.client;
  const ofHost = neighboursOf(current, context)
    .filter(({ session }) => session.host === current.host && currentTreeOf(session) === tree)
    .map((earlier) => ({ ...earlier, presence: presenceOf(earlier.session, earlier.modifiedAt, context) }));
  const ofClient = ofHost.filter(({ presence }) => isSameProcess(presence.client, client));
  if (ofClient.some(({ presence }) => now - (presence.endedAt ?? 0) < JUST_NOW_MS)) return;
  const open = ofClient.filter(
    ({ session, modifiedAt, presence }) => !hasEnded(session, modifiedAt || now, context, presence),
  );
  if ((client && !client.isServer) || open.length === 1)
    for (const { session } of open) noteEnded(storeOf(session, context), now);
}

/** Does for a session that was killed, or had no hook at its end, what that hook would have done. */
async function closeLate(session: Session, presence: Presence, context: Context): Promise<void> {
  await context.problems.attempt(async () => {
    if (presence.endedAt === undefined) noteEnded(storeOf(session, context), context.clock.now());
    await (await import('./full-tier.ts')).closeSession(session, context);
  });
}

/** Closes the sessions of this work tree that have ended unnoticed, and that the pointer might name. */
export async function closeEarlierSessions(current: Session, tree: string, context: Context): Promise<void> {
  const last = context.store.project(current.project.id).lastSessionAt(placeKey(tree, branchAt(tree)));
  const since = context.clock.now() - POINTER_MS;
  // Another session's faults are nothing to tell this one's user.
  const closing = { ...withOwnProblems(context), deadline: new Deadline(CLOSING_MS) };
  for (const { session, modifiedAt } of neighboursOf(current, context)) {
    if (modifiedAt <= Math.max(since, last.read()?.at ?? 0) || closing.deadline.used > 0.5) break;
    const presence = presenceOf(session, modifiedAt, context);
    if (!presence.closing && hasEnded(session, modifiedAt, context, presence) && currentTreeOf(session) === tree)
      await closeLate(session, presence, closing);
  }
}

/** Names the ended session whose work still waits in this work tree and branch. */
export function pointerFor(tree: string, context: Context): HookAnswer | undefined {
  const left = standingWork(tree, placeKey(tree, branchAt(tree)), context);
  if (!left) return undefined;
  const { session, work, expired } = left;
  const takeOver = `handoff --from ${shortIdOf(session)}`;
  const commands = [ownCommand(context), 'dogear'].map((program) => `${program} ${takeOver}`);
  // A secret pattern may be newer than the text.
  const forAgent = composePointer({ ...work, about: context.redact(work.about), expired }, commands, context.clock);
  const news = expired ? 'the handoff that was left here has expired' : 'an earlier session here left work unfinished';
  const notice = `dogear: ${news}. To go on with it, have the agent run \`dogear ${takeOver}\`.`;
  return forAgent ? { forAgent, notice } : undefined;
}
