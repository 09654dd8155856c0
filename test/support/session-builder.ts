export type Fields = Record<string, unknown>;

export interface BuilderOptions {
  sessionId?: string;
  folder?: string;
  /** The time of the first record: an ISO date or epoch milliseconds. Each record comes a second after the last. */
  start?: string | number;
}

export const START = '2026-03-02T10:00:00Z';

/** What the builders of transcripts have in common: a clock, ids and JSON lines. */
export class SessionBuilder {
  readonly sessionId: string;
  folder: string;
  readonly records: Fields[] = [];
  /** The time of the next record. */
  now: number;
  protected count = 0;

  constructor({ sessionId, folder = '/home/dev/shop', start = START }: BuilderOptions) {
    this.sessionId = sessionId ?? '5e551011-0000-4000-8000-000000000001';
    this.folder = folder;
    this.now = new Date(start).getTime();
  }

  wait(seconds: number): this {
    this.now += seconds * 1000;
    return this;
  }

  toString(records = this.records): string {
    return records.map((record) => `${JSON.stringify(record)}\n`).join('');
  }

  protected resolve(path: string): string {
    return /^(?:\/|[A-Za-z]:)/.test(path) ? path : `${this.folder}/${path}`;
  }

  protected nextId(): string {
    return `${this.sessionId.slice(0, 24)}${String(++this.count).padStart(12, '0')}`;
  }

  protected tick(): string {
    this.now += 1000;
    return new Date(this.now - 1000).toISOString();
  }
}
