// A few files, ranked. A long list refills the context and brings on the next compaction.

import { rereadCandidates } from '../progress/likely-files.ts';
import type { Drift, Situation } from '../progress/situation.ts';
import { requestsSince } from '../progress/work.ts';
import type { FileState } from '../record/files.ts';
import { GIVER } from '../record/inheritance.ts';
import { clip } from '../text/clip.ts';
import { count, listSome } from '../text/phrases.ts';
import { type Form, type Piece, piece, WORTH } from './fit.ts';
import { dogear, excerpt, pathOf, quoted, timeOf } from './notation.ts';

const MOST_FILES = 5;
const MOST_FILES_WHEN_IDLE = 3;
const MOST_CHANGED_DOCUMENTS = 4;
/** A wider range saves little, and would hide that the work was in a few places within it. */
const WIDEST_RANGE = 600;
const IDLE_COMPACTIONS = 3;
const KEEPS_REWOUND_EDIT = 'still has the edit of a rewound turn';

export interface Reread {
  path: string;
  changedSinceSeen: boolean;
  piece: Piece;
}

/** How many of `total` compactions came after the last edit, if that is enough to remark on. */
export function idleCompactions({ state }: Situation, total: number): number {
  const lastEdit = Math.max(0, ...[...state.files.values()].map(({ changedAt = 0 }) => changedAt));
  const sinceEdit = total - state.compactions.filter(({ at }) => at <= lastEdit).length;
  return sinceEdit >= IDLE_COMPACTIONS ? sinceEdit : 0;
}

export function idlePiece(compactions: number): Piece {
  return piece(`${count(compactions, 'compaction')} have passed with no file edited.`, WORTH.open, 0);
}

export function changedPiece(situation: Situation, path: string, drift: Extract<Drift, { drift: 'changed' }>): Piece {
  const { seen, rewound, undone, lastUndone } = situation.state.files.get(path) ?? {};
  const since = !seen ? 'the session began' : seen.by === 'read' ? 'it was read' : 'the agent last edited it';
  const fate = undone?.how ?? lastUndone;
  const cause = fate ? `; that edit is ${fate}` : '';
  const news = rewound?.stands
    ? KEEPS_REWOUND_EDIT
    : `changed on disk since ${since}${seen?.by === 'write' ? cause : ''}`;
  const lead = `- ${pathOf(situation, path)}: ${news}`;
  const { change } = drift;
  if (!change) return piece(drift.tooLarge ? `${lead} (too large to compare)` : lead, WORTH.done + 2);
  const headings = change.headings.map((heading) => quoted(heading, 40));
  const under = headings.length ? ` under ${listSome(headings, 3)}` : '';
  const against = change.snapshotAt ? `, against the snapshot of ${timeOf(situation, change.snapshotAt)}` : '';
  const line = `${lead} (+${change.added} -${change.removed}${under}${against})`;
  const withLines = (most: number, worth: number): Form => {
    const lines = change.excerpt.slice(0, most).map((text) => clip(text, 240));
    const rest = change.excerpt.length > most ? `\n  ${dogear(situation, 'diff')} shows the rest.` : '';
    return { text: `${line}\n${excerpt(lines)}${rest}`, worth };
  };
  const quoting = change.excerpt.length ? [withLines(4, WORTH.detail + 4), withLines(16, WORTH.excerpt)] : [];
  return { forms: [{ text: line, worth: WORTH.rule + 4 }, ...quoting] };
}

export function gonePiece(situation: Situation, path: string): Piece[] {
  const drift = situation.drifts.get(path);
  if (drift?.drift !== 'gone') return [];
  const copy = drift.hasCopy ? ` ${dogear(situation, 'diff')} prints the saved copy.` : '';
  return [piece(`Gone from the disk: ${pathOf(situation, path)}.${copy}`, WORTH.rule + 4)];
}

/** Only what the agent cannot know, or where it left off. */
function reasonFor(
  situation: Situation,
  { path, seen, changedAt, changedBy, undone, lastUndone, rewound }: FileState,
): string | undefined {
  const { steps, progress } = situation.state;
  if (rewound?.stands) return KEEPS_REWOUND_EDIT;
  if (situation.documents.some((document) => document.path === path && document.plan) && !undone) return 'the plan';
  if (changedAt === undefined) return undefined;
  const fate = undone?.how ?? lastUndone;
  if (fate) return `its edit of ${timeOf(situation, changedAt)} is ${fate}`;
  if (changedBy === GIVER) return 'edited by the earlier session after it handed over';
  if (!seen || changedAt > seen.at) return 'edited by a subagent';
  if (progress !== 'under way') return undefined;
  // A summary may count an edit that the request asks for as made.
  if (requestsSince(situation.state, changedAt) > 0) return `last edited ${timeOf(situation, changedAt)}`;
  const lastWrite = steps.slice(-3).findLast(({ kind }) => kind === 'write');
  return lastWrite?.at === changedAt ? 'being edited' : undefined;
}

function linesOf({ range, undone }: FileState): string {
  if (!range || undone) return '';
  const [first, last] = range;
  // A file is read from its top anyway.
  if (last - first > WIDEST_RANGE || first === 1) return '';
  return first === last ? `:${first}` : `:${first}-${last}`;
}

/** The files that changed behind the agent's back, the key documents first. */
function driftedPaths({ drifts, reloaded, documents }: Situation): { documents: string[]; all: string[] } {
  const all = [...drifts].flatMap(([path, { drift }]) => (drift === 'changed' && !reloaded.includes(path) ? path : []));
  return { documents: documents.map(({ path }) => path).filter((path) => all.includes(path)), all };
}

export function rereadList(situation: Situation, idle: boolean): Reread[] {
  const { state, drifts, modifiedAt, reloaded, unopened } = situation;
  const exists = (path: string): boolean => !modifiedAt || modifiedAt.has(path) || Boolean(unopened?.includes(path));
  // The plan-mode file is named further up.
  const likely = rereadCandidates(situation).flatMap(({ path }) => (path === state.plan?.path ? [] : path));
  const paths = [...new Set([...driftedPaths(situation).documents.slice(0, MOST_CHANGED_DOCUMENTS), ...likely])]
    .filter((path) => exists(path) && !reloaded.includes(path))
    .slice(0, idle ? MOST_FILES_WHEN_IDLE : MOST_FILES);
  return paths.map((path, rank) => {
    const [drift, file] = [drifts.get(path), state.files.get(path) ?? { path, score: 0 }];
    const shown = pathOf(situation, path);
    if (drift?.drift === 'changed')
      return { path: shown, changedSinceSeen: true, piece: changedPiece(situation, path, drift) };
    const reason = reasonFor(situation, file);
    const worth = (rank < 3 ? WORTH.rule + 1 : WORTH.done + 1) - rank / 10;
    return {
      path: shown,
      changedSinceSeen: false,
      piece: piece(`- ${shown}${linesOf(file)}${reason ? `: ${reason}` : ''}`, worth, 0),
    };
  });
}

/** A short list must not hide that other files changed too. */
export function otherDriftPieces(situation: Situation, listed: Reread[]): Piece[] {
  const paths = driftedPaths(situation)
    .all.map((path) => pathOf(situation, path))
    .filter((path) => !listed.some((reread) => reread.path === path));
  const text = `Changed on disk since the agent saw them: ${listSome(paths, MOST_FILES)}.`;
  return paths.length ? [piece(text, WORTH.rule + 3, paths.length)] : [];
}
