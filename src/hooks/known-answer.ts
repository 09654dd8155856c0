import { existsSync } from 'node:fs';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import type { Host } from '../hosts/contract/host.ts';
import { dueFolder } from '../store/due.ts';
import { sessionKey } from '../store/layout.ts';
import { saidAbout } from '../store/said.ts';

/** The answer for a hook that runs with every request or tool call, if one look at the store gives it. */
export function knownAnswer(host: Host, call: HookCall): HookAnswer | undefined {
  const key = sessionKey(host.name, call.sessionId);
  if (call.moment === 'briefIfDue') return existsSync(dueFolder(key)) ? undefined : {};
  const text = call.replayKey === undefined ? undefined : saidAbout(key, call.replayKey);
  return text === undefined ? undefined : { context: text || undefined };
}
