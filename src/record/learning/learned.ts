// What still holds of all that was learned.
import { lastOfEach } from '../../text/groups.ts';
import { type Entry, type EntryOf, ofKind } from '../entry.ts';
import { RECENT_ENTRIES } from '../thin.ts';

/** `age` is how many entries have come since, up to the number that the record keeps whole. */
export type Aged<Kind extends Entry['kind']> = EntryOf<Kind> & { age: number };

/** Each list has the oldest first. */
export interface Learned {
  lessons: Aged<'lesson'>[];
  values: Aged<'value'>[];
  routines: Aged<'routine'>[];
  trees: EntryOf<'tree'>[];
}

export function learnedFrom(entries: Entry[]): Learned {
  const latest = <Kind extends Entry['kind']>(kind: Kind, keyOf: (entry: EntryOf<Kind>) => string): Aged<Kind>[] =>
    lastOfEach(ofKind(entries, kind), keyOf).map((entry) => ({
      ...entry,
      age: Math.min(RECENT_ENTRIES, entries.length - 1 - entries.lastIndexOf(entry)),
    }));
  return {
    lessons: latest('lesson', ({ key }) => key).filter(({ withdrawn }) => !withdrawn),
    values: latest('value', ({ value }) => value).filter(({ age }) => age < RECENT_ENTRIES),
    routines: latest('routine', ({ key }) => key),
    trees: latest('tree', ({ folder }) => folder).filter(({ removed }) => !removed),
  };
}
