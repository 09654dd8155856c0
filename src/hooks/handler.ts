import type { Context } from '../context.ts';
import type { HookAnswer, HookCall, MomentName } from '../hosts/contract/hooks.ts';
import type { Host } from '../hosts/contract/host.ts';
import type { Session } from '../session/session.ts';

/** A hook that has not answered by now exits without an answer. Hosts wait 30 seconds. */
export const HOOK_LIMIT_MS = 19_000;

/** What a hook knows before it has opened the store or the configuration. */
export interface HookProcess extends Pick<Context, 'env' | 'clock'> {
  host: Host;
}

export type Handler<Name extends MomentName> = (call: HookCall<Name>, hook: HookProcess) => Promise<HookAnswer>;

/** Runs once the session and its context are known. */
export type SessionHandler<Name extends MomentName> = (
  call: HookCall<Name>,
  session: Session,
  context: Context,
) => Promise<HookAnswer>;

/** Answers a call from the gate tier alone, or gives undefined if the handler is needed. */
export type Gate = (call: HookCall, hook: HookProcess) => HookAnswer | undefined;
