// A quick look for receipts that nobody has taken. It parses nothing, so most hooks and commands can stop after it.
import { TranscriptFile } from '../hosts/records.ts';
import { RECEIPT_MARK } from '../record/receipt-mark.ts';
import { ifPresent } from '../store/if-present.ts';
import { type Label, storedLabels } from '../store/labels.ts';
import { takenReceipts } from '../store/taken.ts';
import { fileStats } from '../workspace/file-stats.ts';
import type { Session } from './session.ts';

const ID_LENGTH = 12;
const CHUNK_BYTES = 1 << 20;
const RECENT_MS = 12 * 3_600_000;
const RECENT_SESSIONS = 4;
const RECENT_BYTES = 2 << 20;

function showsUntaken(path: string, projectId: string, lastBytes = Number.POSITIVE_INFINITY): boolean {
  const file = ifPresent(() => new TranscriptFile(path));
  if (!file) return false;
  const ids: string[] = [];
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + RECEIPT_MARK.length + ID_LENGTH);
  try {
    for (let offset = Math.max(0, file.size - lastBytes); offset < file.size; offset += CHUNK_BYTES) {
      const chunk = file.bytes(offset, file.size, buffer);
      for (let at = chunk.indexOf(RECEIPT_MARK); at >= 0 && at < CHUNK_BYTES; at = chunk.indexOf(RECEIPT_MARK, at + 1))
        ids.push(chunk.toString('latin1', at + RECEIPT_MARK.length, at + RECEIPT_MARK.length + ID_LENGTH));
    }
  } finally {
    file.close();
  }
  const taken = takenReceipts(projectId);
  return ids.some((id) => /^[0-9a-f]+$/.test(id) && !taken.has(id));
}

export async function mayHoldReceipts({ host, transcript, project }: Session): Promise<boolean> {
  const sources = transcript ? (await host.transcripts()).sources(transcript) : [];
  return sources.some(({ path }) => showsUntaken(path, project.id));
}

/** The project's sessions that may still be open, with a receipt near their end. The oldest is first. */
export function recentHolders(projectId: string): Label[] {
  return [...storedLabels().values()]
    .filter(({ project }) => project.id === projectId)
    .map((label) => ({ label, modifiedAt: fileStats(label.transcript ?? '')?.mtimeMs ?? 0 }))
    .filter(({ modifiedAt }) => Date.now() - modifiedAt < RECENT_MS)
    .sort((a, b) => a.modifiedAt - b.modifiedAt)
    .slice(-RECENT_SESSIONS)
    .flatMap(({ label }) => (showsUntaken(label.transcript ?? '', projectId, RECENT_BYTES) ? label : []));
}
