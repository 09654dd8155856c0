// The user's own words: the latest request, and what was said before it.
import type { Situation } from '../../progress/situation.ts';
import { latestTurn } from '../../progress/work.ts';
import type { Section } from '../fit.ts';
import { earlierWords, withoutRepeats } from './earlier.ts';
import { keptByHost } from './known.ts';
import { requestPieces, sureSelection, unansweredPieces } from './request.ts';
import { Selector } from './selection.ts';

export function wordSections(situation: Situation): { request: Section; earlier: Section[] } {
  const { state } = situation;
  const current = latestTurn(state);
  const distinct = new Set([...withoutRepeats(state.messages), ...current.slice(0, 1)]);
  const messages = state.messages.filter((message) => distinct.has(message));
  const turn = current.filter((message) => distinct.has(message));
  const quoting = { situation, selector: new Selector(messages), turn, kept: keptByHost(situation) };
  const { pieces, sure } = earlierWords(quoting, sureSelection(quoting));
  return {
    request: { pieces: [...requestPieces(quoting, sure), ...unansweredPieces(situation)] },
    earlier: [{ pieces }],
  };
}
