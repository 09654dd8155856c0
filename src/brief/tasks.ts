import type { Situation } from '../progress/situation.ts';
import { isUnfinished, type Task, type TaskList } from '../progress/tasks.ts';
import { changedFiles } from '../progress/work.ts';
import { clip } from '../text/clip.ts';
import { count, listSome } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { countFiles } from './edits.ts';
import { type Form, type Piece, piece, type Section, WORTH } from './fit.ts';
import { beforeRequests, excerpt, pathOf, timeOf } from './notation.ts';

const STEP_LINES = 12;

function labelOf({ title, status, id, byAgent, owner }: Task, length: number): string {
  const marks = [
    status === 'active' && 'active',
    status !== 'done' && id,
    byAgent && 'added by an agent',
    owner && `owned by ${oneLine(owner)}`,
  ].filter(Boolean);
  return clip(oneLine(title), length) + (marks.length ? ` (${marks.join(', ')})` : '');
}

export function listName(situation: Situation, { path, source }: TaskList): string {
  return path ? pathOf(situation, path) : source === 'hand' ? 'Kept by hand' : 'Todo list';
}

/** Being marked done is a claim, so it has a line of its own, apart from the evidence. */
export function markedDonePieces(situation: Situation, lists: TaskList[]): Piece[] {
  return lists.flatMap((list) => {
    const done = list.tasks.filter(({ status }) => status === 'done');
    const form = (most: number, length: number, worth: number): Form => {
      const shown = done.slice(-most).map((task) => labelOf(task, length));
      const leftOut = done.length - shown.length;
      const where = list.path ? ` in ${pathOf(situation, list.path)}` : '';
      return {
        text: `- Marked done${where}${leftOut ? `, the last ${most} of ${done.length}` : ''}: ${shown.join('; ')}`,
        worth,
        leftOut,
      };
    };
    // A plan's file keeps its own ticks. A todo list is gone after the compaction.
    const forms = list.path
      ? [form(3, 60, WORTH.done), form(8, 80, WORTH.spare)]
      : [
          form(4, 70, WORTH.rule + 2),
          form(12, 70, WORTH.done + 2),
          form(40, 70, WORTH.detail + 4),
          form(60, 120, WORTH.spare),
        ];
    return done.length ? { forms, items: done.length } : [];
  });
}

/** Says so when work went on after a list was last touched, so that finished steps are not redone from it. */
function lagOf(situation: Situation, { source, path, updatedAt, tasks }: TaskList): string {
  const edits = changedFiles(situation).filter(
    (file) => file.path !== path && (file.changedAt ?? 0) > updatedAt,
  ).length;
  const commits = situation.state.actions.filter(
    ({ action, outcome, gone, at }) => action === 'commit' && outcome === 'ok' && !gone && at > updatedAt,
  ).length;
  const age = source === 'todos' ? beforeRequests(situation, updatedAt) : '';
  if (age)
    return `\n  The list was last updated at ${timeOf(situation, updatedAt)}${age}, so some of these may be done or dropped.`;
  // Edits while a todo is active are the work on that todo.
  const expected = source !== 'plan' && commits === 0 && tasks.some(({ status }) => status === 'active');
  if (source === 'hand' || expected || edits + commits === 0) return '';
  const work = [
    edits && `${countFiles(edits, situation.state.filesThinned)} edited`,
    commits && count(commits, 'commit'),
  ]
    .filter(Boolean)
    .join(', ');
  const marks = source === 'plan' ? 'Its boxes date' : 'The list dates';
  return `\n  ${marks} from ${timeOf(situation, updatedAt)}, older than this session's work (${work} since), so some of these may be done.`;
}

function openPiece(situation: Situation, list: TaskList): Piece[] {
  const unfinished = list.tasks.filter(isUnfinished);
  const { done, total } = list.progress;
  const lead = `- ${listName(situation, list)}, ${done} of ${total} done`;
  if (unfinished.length === 0)
    return list.path && done < total
      ? [piece(`${lead} by its own boxes; what is left of it is optional or listed above`, WORTH.detail, 0)]
      : [];

  const active = unfinished.filter(({ status }) => status === 'active');
  const ordered = [...active, ...unfinished.filter(({ status }) => status !== 'active')];
  const lag = lagOf(situation, list);
  const form = (most: number, length: number, worth: number, step = ''): Form => ({
    text: `${lead}: ${listSome(
      ordered.map((task) => labelOf(task, length)),
      most,
      '; ',
    )}${lag}${step}`,
    worth,
    leftOut: Math.max(0, ordered.length - most),
  });
  const most = list.path ? 4 : 20;
  const forms = [form(1, 70, WORTH.open + 2), form(3, 90, WORTH.open), form(most, 110, WORTH.rule + 3)];
  const current = active.at(-1) ?? ordered[0];
  const body = current?.body?.split('\n').filter((line) => line.trim() !== '') ?? [];
  if (current && body.length) {
    const lines = [clip(current.title, 160), ...body.slice(0, STEP_LINES).map((line) => clip(line, 200))];
    forms.push(form(most, 110, WORTH.excerpt, `\n${excerpt(body.length > STEP_LINES ? [...lines, '…'] : lines)}`));
  }
  return [{ forms, items: unfinished.length }];
}

export function openSection(situation: Situation, lists: TaskList[]): Section {
  return { heading: 'Still open:', pieces: lists.flatMap((list) => openPiece(situation, list)) };
}
