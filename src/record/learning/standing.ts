import { lastOfEach } from '../../text/groups.ts';
import type { EntryOf } from '../entry.ts';

/** The latest word on each lesson that has not been withdrawn. The memory of setbacks limits their number. */
export function standingLessons<Item extends EntryOf<'lesson'>>(lessons: Item[]): { kept: Item[] } {
  return { kept: lastOfEach(lessons, ({ key }) => key).filter(({ withdrawn }) => !withdrawn) };
}
