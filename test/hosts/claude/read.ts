import { transcripts } from '../../../src/hosts/claude/transcripts.ts';

/** The events of a built session, optionally only those of some kinds. */
export function eventsOf({ records }, ...kinds) {
  const reader = transcripts.reader(undefined);
  const events = JSON.parse(JSON.stringify(records)).flatMap((record) => reader.read(record));
  return events.filter((event) => kinds.length === 0 || kinds.includes(event.kind));
}

export function wordsOf(session) {
  return eventsOf(session, 'user').map(({ form, text }) => `${form}: ${text}`);
}

export function kindsOf(session, ...kinds) {
  return eventsOf(session, ...kinds).map(({ kind }) => kind);
}
