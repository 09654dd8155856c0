// A quick look for receipts that nobody has taken. It parses nothing, so most hooks and commands can stop after it.

import { fileStats } from '../disk/files.ts';
import { type Label, labelFile } from '../store/labels.ts';
import { recentSessions } from '../store/recent.ts';
import { takenReceipts } from '../store/taken.ts';
import { receiptIdsIn } from './receipt-ids.ts';
import type { Session } from './session.ts';

const RECENT_MS = 12 * 3_600_000;
const RECENT_BYTES = 1 << 18;

function showsUntaken(path: string, projectId: string, lastBytes?: number): boolean {
  const taken = takenReceipts(projectId);
  return receiptIdsIn(path, lastBytes).some((id) => !taken.has(id));
}

export async function mayHoldReceipts({ host, transcript, project }: Session): Promise<boolean> {
  const sources = transcript ? (await host.transcripts()).sources(transcript) : [];
  return sources.some(({ path }) => showsUntaken(path, project.id));
}

/** The project's sessions that may still be open, with a receipt near their end. The oldest is first. */
export function recentHolders(projectId: string): Label[] {
  return recentSessions(projectId)
    .flatMap((key) => labelFile(key).read() ?? [])
    .map((label) => ({ label, modifiedAt: fileStats(label.transcript ?? '')?.mtimeMs ?? 0 }))
    .filter(({ modifiedAt }) => Date.now() - modifiedAt < RECENT_MS)
    .sort((a, b) => a.modifiedAt - b.modifiedAt)
    .flatMap(({ label }) => (showsUntaken(label.transcript ?? '', projectId, RECENT_BYTES) ? label : []));
}
