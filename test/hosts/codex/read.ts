import { expect } from 'vitest';
import { transcripts } from '../../../src/hosts/codex/transcripts.ts';

const stored = (value) => JSON.parse(JSON.stringify(value));

/** The events of a session, optionally only of some kinds. Also checks that stopping after each record changes nothing. */
export function eventsOf({ records }, ...kinds) {
  const reader = transcripts.reader(undefined);
  const events = stored(records).flatMap((record) => reader.read(record));
  let memory: unknown;
  const piecemeal = stored(records).flatMap((record) => {
    const resumed = transcripts.reader(memory);
    const read = resumed.read(record);
    memory = stored(resumed.memory());
    return read;
  });
  expect(piecemeal).toEqual(events);
  return events.filter((event) => kinds.length === 0 || kinds.includes(event.kind));
}

export function wordsOf(session) {
  return eventsOf(session, 'user').map(({ form, text }) => `${form}: ${text}`);
}

/** Each command as `line: how it ended`. */
export function commandsOf(session) {
  const events = eventsOf(session);
  return events.flatMap(({ kind, callId, line }, index) => {
    if (kind !== 'command') return [];
    const last = events.slice(index + 1).findLast((event) => event.callId === callId);
    const ending = last?.kind !== 'result' ? last?.kind : last.cutShort ? 'stopped' : `exit ${last.exitCode ?? '?'}`;
    return `${line}: ${ending ?? 'no result'}`;
  });
}
