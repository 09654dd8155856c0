// The ways in which the old entries of one kind can be thinned. kinds.ts says which kind takes which.

import { lastOfEach } from '../text/groups.ts';
import { standingChecks } from './checks.ts';
import type { Entry, EntryOf } from './entry.ts';
import { Reversals } from './words/reversals.ts';

/** Of the requests that earlier sessions of a chain began and ended with. */
export const MOST_HANDED_OVER = 8;
const MOST_MESSAGES = 150;
export const MOST_CHANGED_FILES = 2000;
const MOST_CHECKS = 50;
const MOST_DONE_TODOS = 500;
const RECENT_PLACES = 20;

/** What is left of a kind's old entries, and how many facts were dropped for good. */
export interface Thinned {
  kept: Entry[];
  lost?: number;
}

export function all(entries: Entry[]): Thinned {
  return { kept: entries };
}

export function none(): Thinned {
  return { kept: [] };
}

export function newest(most: number): (entries: Entry[]) => Thinned {
  return (entries) => ({ kept: entries.slice(-most) });
}

export function newestOfEach<Item extends Entry>(
  keyOf: (entry: Item) => string,
  most: number,
): (entries: Item[]) => Thinned {
  return (entries) => ({ kept: lastOfEach(entries, keyOf).slice(-most) });
}

/** The first three, the last three, and the weightiest between them. None stays without those that may change it. */
export function weightiestMessages(messages: EntryOf<'user'>[]): Thinned {
  if (messages.length <= MOST_MESSAGES) return { kept: messages };
  const reversals = new Reversals(messages);
  const best = messages.slice(3, -3).sort((a, b) => a.weight - b.weight);
  const kept = new Set<EntryOf<'user'>>();
  const handedOver = messages.filter((message) => message.handedOver).slice(-MOST_HANDED_OVER);
  for (const message of [...messages.slice(-3), ...messages.slice(0, 3), ...handedOver, ...best.reverse()])
    for (const link of reversals.chain(message, kept, MOST_MESSAGES - kept.size)) kept.add(link);
  return { kept: [...kept], lost: messages.length - kept.size };
}

/** No number of other runs pushes a failure out. */
export function latestChecksAndFailures(checks: EntryOf<'check'>[]): Thinned {
  const standing = standingChecks(checks);
  const failures = standing.filter(({ outcome }) => outcome === 'failed');
  return { kept: [...failures.slice(-MOST_CHECKS), ...standing.slice(-MOST_CHECKS)] };
}

/** Together, the first and the last write of a file say whether it is new, since when it is changed, and how it was left. */
export function firstAndLastWrites(writes: EntryOf<'write'>[]): Thinned {
  const last = lastOfEach(writes, ({ path }) => path);
  const kept = last.slice(-MOST_CHANGED_FILES);
  const paths = new Set(kept.map(({ path }) => path));
  const first = lastOfEach(writes.toReversed(), ({ path }) => path);
  return { kept: [...first.filter(({ path }) => paths.has(path)), ...kept], lost: last.length - kept.length };
}

/** An older list keeps only the tasks that it was the last to show as done. */
export function latestListAndDoneTodos(lists: EntryOf<'todos'>[]): Thinned {
  const seen = new Set<string>();
  const latest = lists.at(-1);
  const kept = lists.toReversed().filter((list) => {
    const items = list.items.filter(
      ({ title, status }) => status === 'done' && !seen.has(title) && seen.size < MOST_DONE_TODOS,
    );
    for (const { title } of items) seen.add(title);
    if (list !== latest) list.items = items;
    return list === latest || items.length > 0;
  });
  return { kept };
}

/** Every compaction is counted, but only the latest one's kept prompts are still before the agent. */
export function allWithLatestPrompts(compactions: EntryOf<'compaction'>[]): Thinned {
  for (const compaction of compactions.slice(0, -1)) compaction.keptPrompts = undefined;
  return { kept: compactions };
}

/** Each change of branch says which commits a later `git reset` can have taken back. */
export function branchChanges(places: EntryOf<'place'>[]): Thinned {
  const changes = places.filter(({ branch }, index) => index === 0 || branch !== places[index - 1]?.branch);
  return { kept: [...changes, ...places.slice(-RECENT_PLACES)] };
}
