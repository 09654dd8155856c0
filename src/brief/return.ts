// What the hook says when a session is resumed.

import type { Situation } from '../progress/situation.ts';
import { taskLists } from '../progress/tasks.ts';
import { oneLine } from '../text/printable.ts';
import { piece, WORTH } from './fit.ts';
import { composeNote } from './opening.ts';
import { pinSections } from './pins.ts';
import { changedPiece, gonePiece } from './reread.ts';
import { markedDonePieces, openSection } from './tasks.ts';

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
  return composeNote(
    situation,
    'Note from dogear, a hook the user installed: what changed while this session was away.',
    [
      { pieces: moved ? [piece(`The branch was ${oneLine(before)}, and is now ${oneLine(now)}.`, WORTH.warning)] : [] },
      { pieces: files },
      ...pinSections(news),
      { pieces: markedDonePieces(news, byHand) },
      openSection(news, byHand),
    ],
  );
}
