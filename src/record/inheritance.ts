// How the record of a session continues that of the one whose work it took over.

import { type Entry, type EntryOf, ofKind, type Stamp } from './entry.ts';
import { ENTRY_KINDS } from './kinds.ts';
import { emptyRecord, type Inheritance, type SessionRecord } from './record.ts';
import { RECENT_ENTRIES, thinRecord } from './thin.ts';
import { ONE_OFF } from './weight.ts';
import { markResuming } from './words/resuming.ts';

/** The `agentId` of what a session did after it had handed over. Like a subagent's work, it counts but was not seen. */
export const GIVER = 'earlier session';

/** It comes from an earlier session of the chain, so no host has kept it for the agent. */
export function isInherited({ turn }: Pick<Stamp, 'turn'>): boolean {
  return turn < 0;
}

/** Two lists that are each in order, as one. Times within a file can run backwards, so neither is sorted. */
export function interleave(main: Entry[], others: Entry[]): Entry[] {
  const merged: Entry[] = [];
  const waiting = others.toReversed();
  for (const entry of main) {
    for (let next = waiting.at(-1); next && next.at < entry.at; next = waiting.at(-1))
      merged.push(...waiting.splice(-1));
    merged.push(entry);
  }
  return merged.concat(waiting.reverse());
}

/** It says by itself what is wanted, as "go on" and "yes" do not. */
export function standsAlone({ form, weight, about }: EntryOf<'user'>): boolean {
  return form === 'prompt' && weight >= ONE_OFF && !about;
}

/**
 * What an heir gets of the giver's `timeline`. What the giver was told or said after the takeover belongs to another
 * conversation. What it did is still done.
 */
export function bequestOf(
  giver: SessionRecord,
  timeline: Entry[],
  takeover: { at: number; turn?: number; sameHost: boolean },
): Inheritance {
  const requests = ofKind(timeline, 'user').filter(
    (message) =>
      !isInherited(message) && message.agentId === undefined && message.at <= takeover.at && standsAlone(message),
  );
  const outer = new Set<Entry | undefined>([requests[0], requests.at(-1)]);
  const entries = timeline
    // Another host has other tools.
    .filter((entry) => takeover.sameHost || entry.kind !== 'lesson' || !entry.tool)
    .map((entry) => ({ ...entry, turn: entry.turn - giver.turn - 1, ...(outer.has(entry) && { handedOver: true }) }));
  return {
    entries: entries.filter(({ at }) => at <= takeover.at),
    later: entries
      .filter(({ at, kind }) => at > takeover.at && ENTRY_KINDS[kind].countsFromSubagent)
      .map((entry) => ({ ...entry, agentId: GIVER })),
    firstTurn: takeover.turn ?? 0,
    forgotten: giver.forgotten + (giver.inheritance?.forgotten ?? 0),
  };
}

/** Thinned as one session's record is, so a long chain costs no more than a long session. */
export function thinned(inheritance: Inheritance): Inheritance {
  const all = [...inheritance.entries, ...inheritance.later].filter(({ kind }) => kind !== 'compaction');
  const record = emptyRecord('', 0);
  for (const entry of all) (entry.agentId === undefined ? record.entries : record.delegated).push(entry);
  thinRecord(record);
  const kept = new Set([...record.entries, ...record.delegated]);
  return {
    ...inheritance,
    entries: inheritance.entries.filter((entry) => kept.has(entry)),
    later: inheritance.later.filter((entry) => kept.has(entry)),
    forgotten: inheritance.forgotten + record.forgotten,
  };
}

/** Only the session that learned a lesson can withdraw it, so its heir's commands are searched for what disproves it. */
function isOvertaken({ failed, works, culprit, obstacle }: EntryOf<'lesson'>, own: Entry[]): boolean {
  // Older commands are thinned out, and one of them may have worked.
  if (!works && own.length >= RECENT_ENTRIES) return true;
  const start = obstacle === 'program' && culprit ? culprit : failed;
  return own.some(
    (entry) =>
      ((entry.kind === 'command' && entry.ending === 'exited' && !entry.exitCode) ||
        (entry.kind === 'check' && entry.outcome === 'ok')) &&
      entry.command.split(/ ?(?:&&|;) ?/).some((step) => `${step} `.startsWith(`${start} `)),
  );
}

/** The session's `own` entries, in their place among those that it inherited. */
export function withInheritance(entries: Entry[], inheritance: Inheritance | undefined): Entry[] {
  if (!inheritance) return entries;
  const own = markResuming(entries, inheritance.entries);
  const first = own.findIndex(({ turn }) => turn >= inheritance.firstTurn);
  const [before, since] = first < 0 ? [own, []] : [own.slice(0, first), own.slice(first)];
  const inherited = inheritance.entries.filter((entry) => entry.kind !== 'lesson' || !isOvertaken(entry, since));
  return [...interleave(inherited, before), ...interleave(since, inheritance.later)];
}
