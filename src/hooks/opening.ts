// Notes that a session is open, in which process, and whether it is a one-off run.

import type { Context } from '../context.ts';
import { headOf } from '../disk/head-and-tail.ts';
import type { HookCall } from '../hosts/contract/hooks.ts';
import type { Ancestor } from '../runtime/ancestors.ts';
import { ancestorsNamed } from '../runtime/ancestors.ts';
import { clientProcess, isRunning, isSameProcess } from '../runtime/client-process.ts';
import type { Session } from '../session/session.ts';
import { storeOf } from '../session/session.ts';
import type { Presence } from '../store/schemas.ts';

/** Not every resume has a hook of its own, so any hook shows one if the session had ended or its client has gone. */
function isNewRun({ moment, agentId, clientPid }: HookCall, { client, endedAt }: Presence): boolean {
  if (endedAt !== undefined || (!agentId && (moment === 'start' || moment === 'resume'))) return true;
  return clientPid ? !isSameProcess(client, clientProcess(clientPid)) : Boolean(client && isRunning(client) === false);
}

export function noteOpen(call: HookCall, session: Session, context: Context): void {
  const { presence } = storeOf(session, context);
  const known = presence.read();
  if (known && !isNewRun(call, known)) return;
  const { host, transcript = '' } = session;
  let found: Ancestor[] | undefined;
  const ancestors = (): Ancestor[] => (found ??= ancestorsNamed(host.name));
  const holder = host.tellsPid ? undefined : ancestors()[0];
  const pid = call.clientPid ?? holder?.pid;
  // A script that adds a prompt to a person's session does not make that a one-off run.
  const mayBeOneOff = call.moment === 'start' ? !call.afterClear : known?.oneOff;
  const oneOff =
    mayBeOneOff &&
    host.isOneOff({
      env: context.env,
      typedArguments: () => ancestors().at(-1)?.arguments ?? [],
      firstRecord: () => headOf(transcript, () => true)[0] ?? {},
    });
  const isServer = (holder && host.isServer?.(holder.arguments)) || undefined;
  presence.write({ client: pid ? { ...clientProcess(pid), isServer } : undefined, oneOff: oneOff || undefined });
}
