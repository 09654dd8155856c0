// A command's side of the relay: if the store is read-only, the change is printed for a later hook to apply.

import { randomBytes } from 'node:crypto';
import type { Context } from '../../context.ts';
import { withOwnProblems } from '../../context.ts';
import { callingHosts } from '../../hosts/list.ts';
import { codeOf } from '../../runtime/failure.ts';
import { chooseSession } from '../../session/choose.ts';
import type { LoadedSession } from '../../session/load.ts';
import { chainKeysOf, loadSession } from '../../session/load.ts';
import type { Session } from '../../session/session.ts';
import { keyOf } from '../../session/session.ts';
import { applyHandoffChange, applyNoteChange } from '../change.ts';
import type { HandoffChange, NoteChange } from './format.ts';
import { isHandoffChange, relayLine } from './format.ts';
import { dogearRunsIn } from './in-output.ts';
import { applyPendingChanges } from './pending.ts';
import { mayHavePendingChanges, recentSenders } from './scan.ts';

const WRITE_REFUSALS = new Set<unknown>(['EROFS', 'EACCES', 'EPERM']);

export interface Relay {
  /** The session of the agent that runs this command, if it is one of this project. Only an agent can relay. */
  caller?: Session;
  /** The sessions whose relayed changes may not all be applied yet. */
  senders: LoadedSession[];
}

/** A transcript's faults are for the commands that show it to report. */
function loadQuietly(session: Session, context: Context): Promise<LoadedSession> {
  return loadSession(session, withOwnProblems(context));
}

export async function openRelay(context: Context): Promise<Relay> {
  const choice = callingHosts(context.env).length ? await chooseSession({}, context) : undefined;
  const caller =
    choice?.rivals.length === 0 && choice.session.project.id === context.project.id ? choice.session : undefined;
  const others = recentSenders(context).filter((session) => !caller || keyOf(session) !== keyOf(caller));
  const sessions = caller && (await mayHavePendingChanges(caller, context)) ? [...others, caller] : others;
  return { caller, senders: await Promise.all(sessions.map((session) => loadQuietly(session, context))) };
}

/** The keys of the sessions whose notes this one shares, counting a takeover that is still to be applied. */
export function sharedWith(key: string | undefined, { senders }: Relay, { store, project }: Context): string[] {
  if (key === undefined) return [];
  const sender = senders.find(({ stored }) => stored.key === key);
  return sender ? chainKeysOf(sender) : store.project(project.id).chainKeys(key);
}

export function relayLineFrom(caller: Session, change: NoteChange | HandoffChange, at: number): string {
  return relayLine({ id: randomBytes(6).toString('hex'), at, from: keyOf(caller), change });
}

/** Applies a change, after any that were relayed before it. If an agent may not write, returns the line to print. */
export async function applyOrRelay(
  change: NoteChange | HandoffChange,
  at: number,
  { caller, senders }: Relay,
  context: Context,
  named?: Session,
): Promise<string | undefined> {
  const project = context.store.project(context.project.id);
  try {
    for (const sender of senders) await applyPendingChanges(sender, context);
    if (isHandoffChange(change)) await applyHandoffChange(project, change, at, context, named);
    else applyNoteChange(project, change, at, context);
    return undefined;
  } catch (error) {
    // Node reports a read-only disk as ENOENT when it makes folders, so the store is asked as well.
    const isForbidden = WRITE_REFUSALS.has(codeOf(error instanceof Error && error.cause)) || context.store.isReadOnly();
    if (!caller || !isForbidden) throw error;
    return relayLineFrom(caller, change, at);
  }
}

/** In `dogear task add X && dogear task start X`, the host logs the first change only when the whole line has ended. */
export async function isAddingTask(caller: Session, context: Context): Promise<boolean> {
  const { record } = await loadQuietly(caller, context);
  return record.conversations
    .flatMap(({ open }) => open.flatMap((call) => (call.kind === 'command' ? dogearRunsIn(call) : [])))
    .some(([name, verb]) => name === 'task' && verb === 'add');
}
