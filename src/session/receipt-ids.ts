import { ifPresent } from '../disk/files.ts';
import { TranscriptFile } from '../disk/json-lines.ts';
import { RECEIPT_MARK } from '../record/receipt-mark.ts';

const ID_LENGTH = 12;
const CHUNK_BYTES = 1 << 20;

/** The ids of whatever looks like a receipt in a transcript, found without parsing it. */
export function receiptIdsIn(path: string, lastBytes = Number.POSITIVE_INFINITY): string[] {
  const file = ifPresent(() => new TranscriptFile(path));
  if (!file) return [];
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
  return ids.filter((id) => /^[0-9a-f]+$/.test(id));
}
