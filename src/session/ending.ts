// Whether a session has ended. No one sign is enough: a client may be killed, lack the hook, or resume the session later.

import type { Context } from '../context.ts';
import { tailOf } from '../disk/head-and-tail.ts';
import { isRunning } from '../runtime/client-process.ts';
import type { Presence } from '../store/schemas.ts';
import type { SessionStore } from '../store/session-store.ts';
import { hashOf } from '../text/hash.ts';
import { asTime } from '../text/json.ts';
import type { Session } from './session.ts';
import { storeOf } from './session.ts';

/** A client goes on writing for a moment after the hook at a session's end. */
const LAST_WRITES_MS = 3000;
const LAST_LINES_BYTES = 32 << 10;
/** With no other sign, a session that has been silent for this long is taken to have been killed. */
const ABANDONED_MS = 12 * 3_600_000;

/** A name for a work tree and a branch. */
export function placeKey(root: string, branch: string | undefined): string {
  return hashOf(`${root}\n${branch ?? ''}`);
}

export function noteEnded({ presence }: SessionStore, endedAt: number): void {
  const { client, oneOff } = presence.read() ?? {};
  presence.write({ client, oneOff, endedAt });
}

/** Records without a time, such as a title, are the client's bookkeeping. */
function wentOnAfter(endedAt: number, { transcript }: Session, modifiedAt: number): boolean {
  const limit = endedAt + LAST_WRITES_MS;
  if (!transcript || modifiedAt <= limit) return false;
  const times = tailOf(transcript, LAST_LINES_BYTES).flatMap(({ timestamp }) => asTime(timestamp) ?? []);
  return times.length === 0 || times.some((at) => at > limit);
}

/** What the store knows of the session, less an end that its transcript has outlived. */
export function presenceOf(session: Session, modifiedAt: number, context: Context): Presence {
  const presence = storeOf(session, context).presence.read() ?? {};
  const { client, oneOff, endedAt } = presence;
  if (endedAt === undefined || !wentOnAfter(endedAt, session, modifiedAt)) return presence;
  // It may have gone on in another process, so the exit of this one says nothing.
  return { client: client && isRunning(client) ? client : undefined, oneOff };
}

/** `modifiedAt` is that of its transcript. */
export function hasEnded(
  session: Session,
  modifiedAt: number,
  context: Context,
  { client, endedAt } = presenceOf(session, modifiedAt, context),
): boolean {
  if (endedAt !== undefined) return true;
  const running = client && isRunning(client);
  if (running === false || (running === undefined && context.clock.now() - modifiedAt > ABANDONED_MS)) return true;
  return Boolean(session.transcript && session.host.hooks.showsEnd?.(session.transcript));
}
