// A record is a cache of its transcript, until the host blanks or cuts that. Then it is all that is left of the past.

import type { Entry } from '../record/entry.ts';
import { lastOfKind, ofKind } from '../record/entry.ts';
import type { SessionRecord } from '../record/record.ts';
import { openingOf } from '../record/wording.ts';
import type { Session } from './session.ts';

function factsOf({ entries, delegated }: SessionRecord): Entry[] {
  return [...entries, ...delegated].filter(({ kind }) => kind !== 'place');
}

function timesOf(record: SessionRecord): number[] {
  const open = record.conversations.flatMap(({ open }) => open);
  return [...[...factsOf(record), ...open].map(({ at }) => at), ...record.liveTurns.map(([, at]) => at)];
}

/** The file begins as it did, and has nothing at all of the last prompt's turn. */
function endsEarlier(saved: SessionRecord, rebuilt: SessionRecord, end: number): boolean {
  const from = lastOfKind(saved.entries, 'user')?.at ?? 0;
  return saved.entries[0]?.at === rebuilt.entries[0]?.at && !timesOf(rebuilt).some((at) => at >= from && at <= end);
}

/** The file opens with another request, and not with a mark such as `[cleared]`: it was replaced, and has lost nothing. */
function opensOtherwise(saved: SessionRecord, rebuilt: SessionRecord): boolean {
  const [was, is] = [saved, rebuilt].map(({ entries }) => ofKind(entries, 'user')[0]);
  return Boolean(was && is && is.at <= was.at && /^[^[<(]/.test(is.text) && openingOf(is.text) !== openingOf(was.text));
}

/** The time that `saved` reaches, if its rewritten transcript, which gave `rebuilt`, has lost some of it. */
export function lostUntil(saved: SessionRecord, rebuilt: SessionRecord, { host }: Session): number | undefined {
  const keyOf = ({ kind, at }: Entry): string => `${kind} ${at}`;
  const left = new Set(factsOf(rebuilt).map(keyOf));
  if (factsOf(saved).every((entry) => left.has(keyOf(entry))) || opensOtherwise(saved, rebuilt)) return undefined;
  const end = timesOf(saved).reduce((latest, at) => Math.max(latest, at));
  return host.rewindsByCutting && endsEarlier(saved, rebuilt, end) ? undefined : end;
}
