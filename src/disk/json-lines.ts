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

export interface RecordSink {
  record(record: JsonObject): void;
  skipped(why: 'unreadable' | 'tooLong'): void;
  skips?(start: string): boolean;
  /** Asked between chunks, with the offset reached. */
  goOn(offset: number): boolean;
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

  /** Returns the offset after the last whole record. A last line that is still being written is left for next time. */
  read(from: number, end: number, sink: RecordSink): number {
    if (from < end && DOCUMENT_START.test(this.bytes(0, 8).toString())) return this.readLongLine(0, end, false, sink);
    if (end - from > LONG_READ_BYTES) keepHeapSmall();
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - from));
    let offset = from;
    while (offset < end && sink.goOn(offset)) {
      const chunk = this.bytes(offset, end, buffer);
      let start = 0;
      for (let stop = chunk.indexOf(LINE_FEED); stop >= 0; stop = chunk.indexOf(LINE_FEED, start)) {
        if (!deliver(chunk, start, stop, sink)) sink.skipped('unreadable');
        start = stop + 1;
      }
      const next = start > 0 ? offset + start : this.readPastChunk(offset, end, buffer, sink);
      if (next === offset) break;
      offset = next;
    }
    return offset;
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private readPastChunk(from: number, end: number, buffer: Buffer<ArrayBuffer>, sink: RecordSink): number {
    for (let offset = from; offset < end; offset += buffer.length) {
      const index = this.bytes(offset, end, buffer).indexOf(LINE_FEED);
      if (index >= 0) return this.readLongLine(from, offset + index + 1, true, sink);
    }
    return this.readLongLine(from, end, false, sink);
  }

  private readLongLine(from: number, to: number, ended: boolean, sink: RecordSink): number {
    if (to - from > MAX_LINE_BYTES) sink.skipped('tooLong');
    else if (!deliver(this.bytes(from, to), 0, to - from, ended ? sink : { ...sink, skips: undefined })) {
      if (!ended) return from;
      sink.skipped('unreadable');
    }
    return to;
  }
}

/** Over a long read, V8 would let garbage grow to five times what is in use. Collecting sooner costs a little time. */
function keepHeapSmall(): void {
  process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=50 --semi-space-growth-factor=1');
}

/** False for a line that is neither blank nor a record. */
function deliver(bytes: Buffer, start: number, stop: number, sink: RecordSink): boolean {
  if (sink.skips?.(bytes.toString('latin1', start, Math.min(stop, start + PEEK_BYTES)))) return true;
  // Trimming also drops a byte-order mark.
  const line = bytes.toString('utf8', start, stop).trim();
  if (line === '') return true;
  const record = parseJson(line);
  if (isObject(record)) sink.record(record);
  return isObject(record);
}
