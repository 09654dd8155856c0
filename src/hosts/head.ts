import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { isObject, type JsonObject, parseJson } from '../text/json.ts';

// A transcript may open with many bookkeeping records, or with one very long line such as a pasted image.
const HEAD_SIZES = [16 << 10, 256 << 10, 8 << 20];
const HEAD_RECORDS = 100;
const TAIL_SIZE = 512 << 10;

/** The first records of a file of JSON lines; none if it cannot be read. `suffices` lets the reading stop early. */
export function headOf(path: string, suffices?: (record: JsonObject) => boolean): JsonObject[] {
  let records: JsonObject[] = [];
  for (const size of HEAD_SIZES) {
    const bytes = bytesAt('start', path, size);
    records = recordsIn(bytes);
    if (bytes.length < size || (suffices ? records.some(suffices) : records.length >= HEAD_RECORDS)) break;
  }
  return records;
}

/** The last records of a file of JSON lines; none if it cannot be read. */
export function tailOf(path: string): JsonObject[] {
  return recordsIn(bytesAt('end', path, TAIL_SIZE));
}

function recordsIn(bytes: Uint8Array): JsonObject[] {
  return new TextDecoder().decode(bytes).split('\n').map(parseJson).filter(isObject);
}

function bytesAt(side: 'start' | 'end', path: string, limit: number): Uint8Array {
  try {
    const file = openSync(path, 'r');
    try {
      const { size } = fstatSync(file);
      const bytes = Buffer.allocUnsafe(Math.min(size, limit));
      return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, side === 'start' ? 0 : size - bytes.length));
    } finally {
      closeSync(file);
    }
  } catch {
    return new Uint8Array();
  }
}
