// The work behind `dogear handoff`. With a `relayLine`, a result takes effect only if that line reaches the transcript.

import type { Context } from '../context.ts';
import { handoffOf } from '../notes/change.ts';
import { isHandoffChange } from '../notes/relay/format.ts';
import { pendingIn } from '../notes/relay/pending.ts';
import { applyOrRelay, openRelay } from '../notes/relay/send.ts';
import type { LoadedSession } from '../session/load.ts';
import { saveSessionIfPossible } from '../session/save.ts';
import type { Session } from '../session/session.ts';
import { currentTreeOf } from '../session/work-tree.ts';
import type { Handoff } from '../store/schemas.ts';

/** `context` is in the session's project. */
export async function leaveHandoff(
  loaded: LoadedSession,
  hours: number,
  context: Context,
): Promise<{ handoff: Handoff; relayLine?: string }> {
  const { session } = loaded;
  // With the record saved, the handoff works even if the host removes the transcript.
  await saveSessionIfPossible(loaded, context);
  const at = context.clock.now();
  const change = { action: 'handoff', sessionId: session.id, hours } as const;
  const relayLine = await applyOrRelay(change, at, await openRelay(context), context, session);
  return { handoff: handoffOf(session, at, hours, context), relayLine };
}

/** Takes back the handoff of the work tree of the `named` session, else of the calling agent's, else of this one. */
export async function cancelHandoff(
  named: Session | undefined,
  context: Context,
): Promise<{ cancelled: boolean; relayLine?: string }> {
  const relay = await openRelay(context);
  const session = named ?? relay.caller;
  const root = session ? currentTreeOf(session) : context.project.root;
  const isWaiting =
    context.store.project(context.project.id).waitingHandoff(root) !== undefined ||
    relay.senders.some(
      (sender) =>
        currentTreeOf(sender.session) === root &&
        pendingIn(sender, context).findLast(({ change }) => isHandoffChange(change))?.change.action === 'handoff',
    );
  const relayLine = await applyOrRelay({ action: 'cancelHandoff' }, context.clock.now(), relay, context, session);
  return { cancelled: isWaiting || relayLine !== undefined, relayLine };
}
