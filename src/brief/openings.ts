// What the hook says when a session starts or resumes. With nothing to say, each is undefined.

import type { Situation } from '../progress/situation.ts';
import { taskLists } from '../progress/tasks.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { assemble, piece, type Section, WORTH } from './fit.ts';
import { dogear } from './notation.ts';
import { pinSections } from './pins.ts';
import { changedPiece, gonePiece } from './reread.ts';
import { markedDonePieces, openSection } from './tasks.ts';

function speak(situation: Situation, opening: string, sections: Section[]): string | undefined {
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
  return speak(situation, opening, [...pinSections(situation), openSection(situation, byHand)]);
}

/** What changed after `leftAt`, the last moment at which the agent could see or was told. */
export function composeReturn(situation: Situation, leftAt: number): string | undefined {
  const { state, git, drifts, reloaded } = situation;
  const [before, now] = [state.place?.branch, git?.branch];
  const moved = before && now && before !== now && before !== 'HEAD';
  const files = [...drifts]
    .filter(([path]) => !reloaded.includes(path))
    .flatMap(([path, drift]) =>
      drift.drift === 'gone'
        ? gonePiece(situation, path)
        : drift.at > leftAt
          ? changedPiece(situation, path, drift)
          : [],
    );
  const news = {
    ...situation,
    notes: situation.notes.filter((note) => (note.kind === 'task' ? note.changedAt : note.at) > leftAt),
  };
  const byHand = taskLists(news).filter(({ source }) => source === 'hand');
  return speak(situation, 'Note from dogear, a hook the user installed: what changed while this session was away.', [
    { pieces: moved ? [piece(`The branch was ${oneLine(before)}, and is now ${oneLine(now)}.`, WORTH.warning)] : [] },
    { pieces: files },
    ...pinSections(news),
    { pieces: markedDonePieces(news, byHand) },
    openSection(news, byHand),
  ]);
}
