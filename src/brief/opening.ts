// What the hook says when a session starts.

import type { Situation } from '../progress/situation.ts';
import { taskLists } from '../progress/tasks.ts';
import { count } from '../text/phrases.ts';
import { assemble, type Section } from './fit.ts';
import { dogear } from './notation.ts';
import { pinSections } from './pins.ts';
import { openSection } from './tasks.ts';

/** A note that is shorter than a brief. Undefined when its sections are empty. */
export function composeNote(situation: Situation, opening: string, sections: Section[]): string | undefined {
  if (sections.every(({ pieces }) => pieces.length === 0)) return undefined;
  const closing = (leftOut: number): string =>
    leftOut ? `${count(leftOut, 'item is', 'items are')} left out. ${dogear(situation, 'status')} shows more.` : '';
  return assemble(situation.budget, opening, sections, closing).text;
}

/** The project's pins and open tasks. */
export function composeOpening(situation: Situation): string | undefined {
  const opening =
    'Notes kept for this project by dogear, a hook the user installed. Messages from the user come first.';
  const byHand = taskLists({ ...situation, documents: [] });
  return composeNote(situation, opening, [...pinSections(situation), openSection(situation, byHand)]);
}
