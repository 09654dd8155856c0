import { setTimeout as sleep } from 'node:timers/promises';
import { fileStats } from '../disk/files.ts';
import type { HookCall } from '../hosts/contract/hooks.ts';

const MOST_WAIT_MS = 600;
const POLL_MS = 15;

/** Gives a host that writes its transcript in batches the time to write what it had when it called. */
export async function untilWritten({ calledAt: at, transcriptPath: path }: HookCall): Promise<void> {
  if (at === undefined || path === undefined) return;
  const giveUpAt = Math.min(at, Date.now()) + MOST_WAIT_MS;
  while ((fileStats(path)?.mtimeMs ?? 0) < at && Date.now() < giveUpAt) await sleep(POLL_MS);
}
