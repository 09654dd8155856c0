// What calls taught that the summary lacks: where the work is, how things are run, and the values in use.

import type { Situation } from '../progress/situation.ts';
import type { EntryOf } from '../record/entry.ts';
import type { Aged } from '../record/learning/learned.ts';
import { formOf } from '../shell/lessons/forms.ts';
import { groupBy } from '../text/groups.ts';
import { nameOf, pathWithin } from '../text/paths.ts';
import { oneLine } from '../text/printable.ts';

import { type Piece, piece, WORTH } from './fit.ts';
import { lessonPieces } from './lessons.ts';
import { code, inLine, pathOf, timeOf } from './notation.ts';

const MOST_TREES = 3;
const MOST_TOPICS = 2;
const MOST_SOURCES = 4;
const MOST_OF_A_SOURCE = 3;
const MOST_ROUTINES = 2;
/** In entries, of which a call makes about two. */
const JUST_USED = 40;
const IN_USE = 150;
const LATEST_WORK = 25;
const LATEST_WORK_MS = 3_600_000;

type Place = Pick<Situation, 'root' | 'home'>;

export function describeTree({ folder, branch }: EntryOf<'tree'>): string {
  return `${inLine(folder)}${branch ? `, last seen on branch ${oneLine(branch)}` : ''}`;
}

export function describeValue({ value, label, repository, source }: EntryOf<'value'>): string {
  const name = `${label ? `${label} ` : ''}${value}${repository ? ` of ${repository}` : ''}`;
  return source ? `${name}, from ${code(source, 120)}` : name;
}

export function describeRoutine(place: Place, { command, folder }: EntryOf<'routine'>): string {
  return `${code(command, 200)}${folder === place.root ? '' : ` in ${pathOf(place, folder)}`}`;
}

/** The work trees, other than the session's own, of the latest edits, checks and commits. */
function treePieces(situation: Situation): Piece[] {
  const { state, summary, root, formerRoot, modifiedAt } = situation;
  if (state.learned.trees.length === 0) return [];
  const folders = [root, ...state.learned.trees.map(({ folder }) => folder)].sort((a, b) => b.length - a.length);
  const edits = [...state.files.values()].filter(({ change, undone }) => change && change !== 'deleted' && !undone);
  const work = [
    ...edits.flatMap(({ path, changedAt = 0 }) =>
      modifiedAt?.has(path) === false ? [] : { path, at: changedAt, what: 'edits' },
    ),
    ...state.checks.map(({ folder, at }) => ({ path: folder, at, what: 'checks' })),
    ...state.actions.flatMap(({ action, outcome, folder, at }) =>
      action === 'commit' && outcome === 'ok' && folder ? { path: folder, at, what: 'commits' } : [],
    ),
  ]
    .sort((a, b) => b.at - a.at)
    .slice(0, LATEST_WORK);
  const since = (work[0]?.at ?? 0) - LATEST_WORK_MS;
  const byTree = groupBy(
    work.filter(({ at }) => at >= since),
    ({ path }) => folders.find((folder) => pathWithin(folder, `${path}/`) !== undefined) ?? '',
  );
  return [...byTree]
    .filter(([folder]) => folder)
    .slice(0, MOST_TREES)
    .flatMap(([folder, items], rank) => {
      const tree = state.learned.trees.find((own) => own.folder === folder);
      if (!tree || pathWithin(folder, `${root}/`) !== undefined) return [];
      const hasFolder = folder === formerRoot || summary.text.includes(folder.split('/').slice(-2).join('/'));
      if (hasFolder && (!tree.branch || summary.names(tree.branch))) return [];
      const kinds = [...new Set(items.map(({ what }) => what))]
        .sort()
        .reverse()
        .join(', ')
        .replace(/, (?=\w+$)/, ' and ');
      const text = `- Work tree of the ${kinds} up to ${timeOf(situation, items[0]?.at ?? tree.at)}: ${describeTree(tree)}`;
      return piece(text, rank === 0 ? WORTH.open - 4 : WORTH.done, 0);
    });
}

function isInUse({ age, uses, source, listed }: Aged<'value'>): boolean {
  if (listed) return uses > 1 && age < JUST_USED;
  return source ? age < IN_USE || uses > 1 : age < IN_USE && uses > 1;
}

function valuePieces(situation: Situation): Piece[] {
  const { state, summary } = situation;
  // The brief has the receipts of actions already. The address of a pull request ends in its number.
  const receipts = state.actions
    .slice(-50)
    .flatMap(({ receipt }) => (receipt ? [receipt, nameOf(receipt).replace(/^[#!]/, '')] : []));
  const lacking = state.learned.values
    .filter((own) => isInUse(own) && !summary.names(own.source ? own.value : own.value.slice(1)))
    .filter(({ value }) => !receipts.includes(value) && !receipts.includes(nameOf(value).replace(/^[#!]/, '')))
    .sort(
      (a, b) =>
        Number(a.listed === true) - Number(b.listed === true) ||
        Math.min(b.uses, 3) - Math.min(a.uses, 3) ||
        a.age - b.age,
    );
  const topics = lacking.filter(({ source }) => !source).slice(0, MOST_TOPICS);
  const bySource = groupBy(
    lacking.filter(({ source }) => source),
    ({ source = '' }) => source,
  );
  return [
    ...(topics.length
      ? [piece(`- Recent calls were about ${topics.map(describeValue).join(' and ')}`, WORTH.rule - 1, 0)]
      : []),
    ...[...bySource].slice(0, MOST_SOURCES).map(([source, values]) => {
      const shown = values.slice(0, MOST_OF_A_SOURCE);
      // A bare number does not say what it is.
      const names = shown.map(({ label, value }) => (label && /^[\da-f-]+$/.test(value) ? `${label} ${value}` : value));
      const worth = shown.some(({ listed, age }) => !listed && age < IN_USE) ? WORTH.done + 1 : WORTH.detail;
      return piece(
        `- ${code(source, 120)} printed ${names.join(', ')} at ${timeOf(situation, shown[0]?.printedAt ?? 0)}`,
        worth,
        0,
      );
    }),
  ];
}

/** A script that takes no options is soon found again, and a command that was cut cannot be run as it stands. */
function worthOfRoutine({ command, age }: Aged<'routine'>): number {
  if (!/=| --?\w/.test(command)) return WORTH.trifle;
  return age >= IN_USE ? WORTH.spare : command.endsWith('…') ? WORTH.detail : WORTH.done;
}

function routinePieces(situation: Situation): Piece[] {
  const { state, summary } = situation;
  const remedies = state.learned.lessons.flatMap(({ works }) => formOf(works ?? '').setup);
  const lacking = state.learned.routines.filter(({ command, script }) => {
    const { setup, words } = formOf(command);
    const options = words.filter((word) => /^--?[a-z]{2}/.test(word));
    if (setup.length && setup.every((word) => remedies.includes(word))) return false;
    if (state.checks.slice(-3).some((check) => check.command === command)) return false;
    const marks = [
      ...(script ? [nameOf(script)] : []),
      ...[...setup, ...options.slice(0, 1)].map((word) => word.replace(/=.*/, '')),
    ];
    return !marks.every((mark) => summary.text.includes(mark));
  });
  return lacking
    .sort((a, b) => a.age - b.age || b.at - a.at)
    .slice(0, MOST_ROUTINES)
    .map((routine) =>
      piece(`- The agent often ran commands like ${describeRoutine(situation, routine)}`, worthOfRoutine(routine), 0),
    );
}

/** For the section "Learned along the way". */
export function taughtPieces(situation: Situation): Piece[] {
  return [...treePieces(situation), ...lessonPieces(situation), ...routinePieces(situation), ...valuePieces(situation)];
}
