// A look at a transcript's bytes, which is far quicker than reading its records. It picks the sessions worth reading.

import { ifPresent } from '../disk/files.ts';
import { TranscriptFile } from '../disk/json-lines.ts';
import type { Source } from '../hosts/contract/transcripts.ts';

/** Small enough for each chunk's text to be cheap to make and to collect. */
const CHUNK_BYTES = 96 << 10;
/** Chunks overlap, so that a word that one cuts is whole in the next. */
const OVERLAP_BYTES = 2 << 10;

const buffer = Buffer.allocUnsafe(CHUNK_BYTES);

/** The patterns that any of the files holds. */
export function scan(sources: Source[], patterns: RegExp[], onBytes: (bytes: number) => void): Set<RegExp> {
  const found = new Set<RegExp>();
  for (const { path, end } of sources) {
    const file = ifPresent(() => new TranscriptFile(path));
    if (!file) continue;
    const size = Math.min(end ?? file.size, file.size);
    try {
      for (let at = 0; at < size && found.size < patterns.length; at += CHUNK_BYTES - OVERLAP_BYTES) {
        const text = file.bytes(at, size, buffer).toString('latin1');
        for (const pattern of patterns) if (!found.has(pattern) && pattern.test(text)) found.add(pattern);
        onBytes(Math.min(size - at, CHUNK_BYTES - OVERLAP_BYTES));
      }
    } finally {
      file.close();
    }
  }
  return found;
}
