import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { codeOf } from '../runtime/failure.ts';

export const MAX_TEXT_BYTES = 1024 * 1024;
/** Git looks this far for a zero byte to tell binary files from text. */
const SNIFFED_BYTES = 8000;

export type TextFile = { text: string } | { skipped: 'missing' | 'too large' | 'binary' | 'not UTF-8' };

/** What is said of a file in another encoding, or one that is no text at all. */
export function notUtf8(name: string): string {
  return `${name} is not UTF-8 text, so dogear cannot read it until it is saved as UTF-8.`;
}

/** UTF-8 text with line feeds and no byte-order mark. Anything but a readable regular file counts as missing. */
export function readTextFile(path: string): TextFile {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    // Opening a named pipe would block.
    if (!stats?.isFile()) return { skipped: 'missing' };
    if (stats.size > MAX_TEXT_BYTES) return { skipped: readStart(path).includes(0) ? 'binary' : 'too large' };
    const bytes = readFileSync(path);
    if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) return { skipped: 'binary' };
    return { text: plainLines(new TextDecoder('utf-8', { fatal: true }).decode(bytes)) };
  } catch (error) {
    return { skipped: codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'not UTF-8' : 'missing' };
  }
}

/** UTF-16 has zero bytes, so to git and here it is binary. */
export function isNotUtf8(file: TextFile): boolean {
  return 'skipped' in file && (file.skipped === 'binary' || file.skipped === 'not UTF-8');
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
