// Looks at a transcript's bytes, which is far quicker than reading its records. They pick the sessions worth reading.

import { withFile } from '../disk/head-and-tail.ts';
import type { Source } from '../hosts/contract/transcripts.ts';

/** Small enough for each chunk's text to be cheap to make and to collect. */
const CHUNK_BYTES = 96 << 10;
/** Chunks overlap, so that a word that one cuts is whole in the next. */
const STEP_BYTES = CHUNK_BYTES - (2 << 10);
const TAIL_BYTES = 48 << 10;
const RECORD_TIME = /"(?:timestamp|lastUpdated)": ?"(\d{4}-[\d:.T-]+Z)"/g;

const buffer = Buffer.allocUnsafe(CHUNK_BYTES);

/** Looks through one session's files. */
export class Scan {
  /** The patterns and hints that the files hold. */
  readonly found = new Set<RegExp>();
  /** The most patterns that one line holds. */
  together = 0;
  /** What the line that the last chunk cut has held so far. */
  private inOpenLine: RegExp[] = [];

  constructor(
    private readonly patterns: RegExp[],
    private readonly hints: RegExp[],
  ) {}

  through(sources: Source[], onBytes: (bytes: number) => void): this {
    for (const { path, end } of sources) {
      const [wasRead] = withFile(path, (file) => {
        const size = Math.min(end ?? file.size, file.size);
        for (let at = 0; at < size && !this.isDone; at += STEP_BYTES) {
          this.lookAt(file.bytes(at, size, buffer).toString('latin1'));
          onBytes(Math.min(size - at, STEP_BYTES));
        }
        return [true];
      });
      // Loading the session will say what is wrong, or fall back on its record.
      if (!wasRead) this.together = this.patterns.length;
    }
    return this;
  }

  private get isDone(): boolean {
    return this.together === this.patterns.length && this.hints.every((hint) => this.found.has(hint));
  }

  private lookAt(chunk: string): void {
    const present = this.patterns.filter((pattern) => pattern.test(chunk));
    for (const pattern of [...present, ...this.hints.filter((hint) => hint.test(chunk))]) this.found.add(pattern);
    // Most chunks have too few to be worth a look at each line.
    const mayGain = new Set([...present, ...this.inOpenLine]).size > this.together;
    const lines = mayGain
      ? chunk.split('\n')
      : chunk.includes('\n')
        ? ['', chunk.slice(chunk.lastIndexOf('\n'))]
        : [chunk];
    for (const [index, line] of lines.entries()) {
      const held = present.filter((pattern) => pattern.test(line));
      this.inOpenLine = index === 0 ? [...new Set([...this.inOpenLine, ...held])] : held;
      this.together = Math.max(this.together, this.inOpenLine.length);
    }
  }
}

/** The latest time in a file's last records. The file's own time may be that of a copy or a restore. */
export function lastTimeIn(path: string): number | undefined {
  const times = withFile(path, (file) => {
    const tail = file.bytes(Math.max(0, file.size - TAIL_BYTES), file.size, buffer).toString('latin1');
    // A line that was cut may have lost its own time, and kept one that a tool gave.
    const lines = file.size > TAIL_BYTES ? tail.replace(/^[^\n]*/, '') : tail;
    return [...lines.matchAll(RECORD_TIME)].map(([, time = '']) => Date.parse(time) || 0);
  });
  return Math.max(0, ...times) || undefined;
}
