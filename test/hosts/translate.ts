import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';

export function recorded(name) {
  const text = readFileSync(join(import.meta.dirname, '../fixtures', name), 'utf8');
  return {
    records: text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  };
}

/** Gives a session's events, or those of some kinds, having checked that stopping after each record changes nothing. */
export function translator(transcripts) {
  return ({ records }, ...kinds) => {
    const lines = records.map((record) => JSON.stringify(record));
    const path = join(mkdtempSync(join(tmpdir(), 'log-')), 'log.jsonl');
    writeFileSync(path, `${lines.join('\n')}\n`);
    const reader = transcripts.reader(undefined, path);
    const events = lines.flatMap((line) => reader.read(JSON.parse(line)));

    let memory: unknown;
    const piecemeal = lines.flatMap((line) => {
      const next = transcripts.reader(memory, path);
      const read = next.read(JSON.parse(line));
      memory = JSON.parse(JSON.stringify(next.memory()));
      return read;
    });
    expect(piecemeal).toEqual(events);
    return events.filter((event) => kinds.length === 0 || kinds.includes(event.kind));
  };
}
