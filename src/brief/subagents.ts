import type { Situation } from '../progress/situation.ts';
import { requestsSince } from '../progress/work.ts';
import type { EntryOf } from '../record/entry.ts';
import type { SessionState } from '../record/session-state.ts';
import { lastOfEach } from '../text/groups.ts';
import type { Piece } from './fit.ts';
import { WORTH } from './fit.ts';
import { quoted } from './notation.ts';

const MOST_SUBAGENTS = 5;

function listPiece(lead: string, subagents: EntryOf<'subagent'>[], worth: number): Piece[] {
  const purposes = subagents.map(({ purpose }) => quoted(purpose, 50));
  const shown = purposes.slice(-MOST_SUBAGENTS);
  const form = { text: `- ${lead}: ${shown.join(', ')}`, worth, leftOut: purposes.length - shown.length };
  return shown.length ? [{ forms: [form], items: purposes.length }] : [];
}

/** A subagent that was started again for the same purpose counts by its last run. */
function latestRuns({ subagents, running }: SessionState): EntryOf<'subagent'>[] {
  const isRunningAgain = (purpose: string): boolean =>
    running.some((call) => call.kind === 'subagent' && call.purpose === purpose);
  return lastOfEach(subagents, ({ purpose }) => purpose).filter(({ purpose }) => !isRunningAgain(purpose));
}

/** Only those of the request in hand could be started again by mistake. */
export function finishedSubagentPieces({ state, summary }: Situation): Piece[] {
  const finished = latestRuns(state).filter(
    ({ outcome, at, purpose }) => outcome === 'ok' && requestsSince(state, at) === 0 && !summary.retells(purpose),
  );
  return listPiece('Subagents finished', finished, WORTH.spare);
}

/** The agent may still be waiting for their reports. Those from before the last two requests no longer matter. */
export function stoppedSubagentPieces({ state }: Situation): Piece[] {
  const stopped = latestRuns(state).filter(({ outcome, at }) => outcome !== 'ok' && requestsSince(state, at) < 2);
  return listPiece('Subagents that stopped before they finished', stopped, WORTH.open - 3);
}
