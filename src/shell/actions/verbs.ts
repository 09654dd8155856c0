// What an action did to a thing that was there already.
import { VERBS } from './table.ts';

export const QUEUED_VERB = 'queued for merging';
export const BUMPED_VERB = 'version bumped';

const PAST = new Map(Object.entries(VERBS).flatMap(([past, words]) => words.split(' ').map((word) => [word, past])));

/** The verb of the first word that has one. An edit that sets the `state` is told by that. */
export function verbAmong(words: string[], state = ''): string | undefined {
  const verb = words.map((word) => PAST.get(word)).find(Boolean);
  if (verb !== 'edited') return verb;
  return /^closed?$/i.test(state) ? 'closed' : /^(?:open|reopen)$/i.test(state) ? 'reopened' : verb;
}
