import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';

export const MAX_TEXT_BYTES = 1024 * 1024;
/** Git looks this far for a zero byte to tell binary files from text. */
const SNIFFED_BYTES = 8000;

export type TextFile = { text: string } | { skipped: 'missing' | 'too large' | 'binary' };

/** UTF-8 text with line feeds and no byte-order mark. Anything but a readable regular file counts as missing. */
export function readTextFile(path: string): TextFile {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    // Opening a named pipe would block.
    if (!stats?.isFile()) return { skipped: 'missing' };
    if (stats.size > MAX_TEXT_BYTES) return { skipped: readStart(path).includes(0) ? 'binary' : 'too large' };
    const bytes = readFileSync(path);
    if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) return { skipped: 'binary' };
    return { text: plainLines(bytes.toString()) };
  } catch {
    return { skipped: 'missing' };
  }
}

export function plainLines(text: string): string {
  return text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

function readStart(path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(SNIFFED_BYTES);
    return bytes.subarray(0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}
