import { setTimeout as sleep } from 'node:timers/promises';
import { modifiedAtOf } from '../disk/files.ts';
import type { HookCall } from '../hosts/contract/hooks.ts';
import type { Clock } from '../runtime/clock.ts';

const MOST_WAIT_MS = 600;
const POLL_MS = 15;

/** Gives Copilot CLI, which writes its transcript in batches, the time to write what it had when it called. */
export async function untilWritten({ calledAt: at, transcriptPath: path }: HookCall, clock: Clock): Promise<void> {
  if (at === undefined || path === undefined) return;
  const giveUpAt = Math.min(at, clock.now()) + MOST_WAIT_MS;
  while ((modifiedAtOf(path) ?? 0) < at && clock.now() < giveUpAt) await sleep(POLL_MS);
}
