// Reads a transcript from a byte offset in steady memory, whatever its size.
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { isObject, type JsonObject, parseJson } from '../text/json.ts';

const CHUNK_BYTES = 1 << 20;
/** A longer line, or a longer one-document transcript, is skipped and counted. */
export const MAX_LINE_BYTES = 32 << 20;
/** Enough to reach a record's type behind its ids, folder and branch. */
const PEEK_BYTES = 512;
const LONG_READ_BYTES = 128 << 20;
const LINE_FEED = 10;
/** JSON lines never break after their first brace, and a pretty-printed document always does. */
const DOCUMENT_START = /^\ufeff?\{\r?\n/;

export interface LineOptions {
  /** True for a line that its first bytes show to be of no use. */
  skips?: (start: string) => boolean;
  onSkipped?(why: 'unreadable' | 'tooLong'): void;
  /** Asked between chunks. False stops the reading. */
  goOn(): boolean;
}

export class TranscriptFile {
  readonly size: number;
  private readonly descriptor: number;

  constructor(path: string) {
    // Opening a named pipe would block until someone writes to it.
    this.descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    this.size = fstatSync(this.descriptor).size;
  }

  bytes(from: number, to: number, into = Buffer.allocUnsafe(to - from)): Buffer {
    return into.subarray(0, readSync(this.descriptor, into, 0, Math.min(to - from, into.length), from));
  }

  /**
   * The records from `cursor.offset` to `end`. The cursor moves past each chunk once its records are given out.
   * A last line that is still being written is left for next time.
   */
  *records(cursor: { offset: number }, end: number, options: LineOptions): Generator<JsonObject> {
    if (cursor.offset >= end) return;
    if (DOCUMENT_START.test(this.bytes(0, 8).toString())) {
      cursor.offset = 0;
      return yield* this.longLine(cursor, end, false, options);
    }
    if (end - cursor.offset > LONG_READ_BYTES) keepHeapSmall();
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - cursor.offset));
    while (cursor.offset < end && options.goOn()) {
      const chunk = this.bytes(cursor.offset, end, buffer);
      let start = 0;
      for (let stop = chunk.indexOf(LINE_FEED); stop >= 0; stop = chunk.indexOf(LINE_FEED, start)) {
        const line = recordIn(chunk, start, stop, options.skips);
        if (line === 'unreadable') options.onSkipped?.(line);
        else if (line) yield line;
        start = stop + 1;
      }
      cursor.offset += start;
      if (start > 0) continue;
      const lineEnd = this.lineEndAfter(cursor.offset, end, buffer);
      yield* this.longLine(cursor, lineEnd ?? end, lineEnd !== undefined, options);
      if (lineEnd === undefined) return;
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private lineEndAfter(from: number, end: number, buffer: Buffer<ArrayBuffer>): number | undefined {
    for (let offset = from; offset < end; offset += buffer.length) {
      const index = this.bytes(offset, end, buffer).indexOf(LINE_FEED);
      if (index >= 0) return offset + index + 1;
    }
    return undefined;
  }

  /** A line that no chunk holds whole, because it is longer than one or has no line feed yet. */
  private *longLine(
    cursor: { offset: number },
    to: number,
    ended: boolean,
    options: LineOptions,
  ): Generator<JsonObject> {
    const length = to - cursor.offset;
    const line =
      length > MAX_LINE_BYTES
        ? 'tooLong'
        : recordIn(this.bytes(cursor.offset, to), 0, length, ended ? options.skips : undefined);
    if (line === 'unreadable' && !ended) return;
    if (typeof line === 'string') options.onSkipped?.(line);
    else if (line) yield line;
    cursor.offset = to;
  }
}

/** Over a long read, V8 would let garbage grow to five times what is in use. Collecting sooner costs a little time. */
export function keepHeapSmall(): void {
  process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=50 --semi-space-growth-factor=1');
}

/** Undefined for a line that is blank, or that `skips` passes over. */
function recordIn(
  bytes: Buffer,
  start: number,
  stop: number,
  skips: LineOptions['skips'],
): JsonObject | 'unreadable' | undefined {
  if (skips?.(bytes.toString('latin1', start, Math.min(stop, start + PEEK_BYTES)))) return undefined;
  // Trimming also drops a byte-order mark.
  const line = bytes.toString('utf8', start, stop).trim();
  if (line === '') return undefined;
  const record = parseJson(line);
  return isObject(record) ? record : 'unreadable';
}
