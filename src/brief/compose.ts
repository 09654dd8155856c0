import type { Situation } from '../progress/situation.ts';
import { taskLists } from '../progress/tasks.ts';
import { clip } from '../text/clip.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { actionPieces } from './actions.ts';
import { checkSection } from './checks.ts';
import { conclusionPieces } from './conclusions.ts';
import { editPieces } from './edits.ts';
import type { Part, Piece, Section } from './fit.ts';
import { assemble, surestText, WORTH } from './fit.ts';
import { dayOf, dogear, hourOf } from './notation.ts';
import { configuredPieces, pinSections } from './pins.ts';
import { movePieces, positionPieces, runningSection } from './position.ts';
import { gonePiece, idleCompactions, idlePiece, otherDriftPieces, rereadList } from './reread.ts';
import { finishedSubagentPieces, stoppedSubagentPieces } from './subagents.ts';
import { markedDonePieces, oldTodosSection, openSection } from './tasks.ts';
import { taughtPieces } from './taught.ts';
import { wordSections } from './words/sections.ts';

/** Why a brief is being written. */
export type Occasion =
  | { occasion: 'compaction'; number: number; subagent: boolean }
  | { occasion: 'handoff'; fromHost: string }
  | { occasion: 'query' };

export interface Brief {
  text: string;
  /** Exactly the files that the text lists for rereading. */
  reread: { path: string; changedSinceSeen: boolean }[];
  leftOut: number;
  /** All but the header, the headings and the last line. */
  parts: Part[];
}

function subjectOf(situation: Situation, occasion: Occasion): string {
  const { lastAt } = situation.state;
  if (lastAt === undefined) return 'no work is on record for this session';
  const time = `${hourOf(situation, lastAt)} on ${dayOf(situation, lastAt)}`;
  if (occasion.occasion === 'handoff')
    return `an earlier ${occasion.fromHost} session that was handed over, as it stood at ${time}`;
  const when = occasion.occasion === 'compaction' ? `${time}, compaction ${occasion.number}` : time;
  return situation.summary.text ? `notes to the summary, as of ${when}` : `what had happened by ${when}`;
}

function headerOf(situation: Situation, occasion: Occasion): string {
  const subagent = occasion.occasion === 'compaction' && occasion.subagent;
  const reading = subagent
    ? "It is this subagent's own. Quoted requests are from the parent agent."
    : 'Later messages outrank it.';
  return `Session record from dogear, a hook the user installed: ${subjectOf(situation, occasion)}. ${reading}`;
}

function partialPieces({ gaps }: Situation): Piece[] {
  const forms = [
    { text: 'This record is partial.', worth: WORTH.request + 1 },
    { text: `This record is partial. ${clip(oneLine(gaps.join(' ')), 300)}`, worth: WORTH.open },
  ];
  return gaps.length ? [{ forms, items: 0 }] : [];
}

export function composeBrief(situation: Situation, occasion: Occasion): Brief {
  const { state } = situation;
  const compactions = occasion.occasion === 'compaction' ? occasion.number : state.compactions.length;
  const idle = occasion.occasion === 'handoff' ? 0 : idleCompactions(situation, compactions);
  const reread = rereadList(situation, idle > 0);
  const lists = taskLists(situation);
  const { request, earlier } = wordSections(situation);
  const gone = situation.documents.flatMap(({ path, reason }) =>
    reason === 'pinned' ? [] : gonePiece(situation, path),
  );
  const open = openSection(situation, lists);
  const learned: Section = { heading: 'Learned along the way:', pieces: taughtPieces(situation) };
  const sections: Section[] = [
    { pieces: [...movePieces(situation), ...partialPieces(situation)] },
    request,
    { pieces: positionPieces(situation) },
    ...pinSections(situation),
    ...earlier,
    {
      heading: 'Already done:',
      pieces: [
        ...actionPieces(situation),
        ...markedDonePieces(situation, lists),
        ...editPieces(situation),
        ...finishedSubagentPieces(situation),
      ],
    },
    { ...open, pieces: [...open.pieces, ...stoppedSubagentPieces(situation)] },
    oldTodosSection(situation, lists),
    runningSection(situation),
    checkSection(situation),
    learned,
    { heading: 'Worth rereading when needed:', pieces: reread.map(({ piece }) => piece) },
    {
      pieces: [
        ...otherDriftPieces(situation, reread),
        ...gone,
        ...configuredPieces(situation),
        ...(idle ? [idlePiece(idle)] : []),
      ],
    },
  ];
  learned.pieces.push(...conclusionPieces(situation, surestText(sections)));
  const pin = situation.command.program === 'dogear' ? '`dogear pin TEXT`' : 'its `pin TEXT`';
  const hint = `${dogear(situation, 'log WORDS')} searches the whole session, and ${pin} keeps a fact in later briefs.`;
  const closing = (leftOut: number): string => {
    const total = leftOut + state.forgotten;
    return total ? `${count(total, 'older item is', 'older items are')} left out. ${hint}` : hint;
  };
  const { text, parts, shown, leftOut } = assemble(situation.budget, headerOf(situation, occasion), sections, closing);
  return {
    text,
    parts,
    reread: reread
      .filter(({ piece }) => shown.has(piece))
      .map(({ path, changedSinceSeen }) => ({ path, changedSinceSeen })),
    leftOut: leftOut + state.forgotten,
  };
}
