import { workedFiles } from '../progress/scratch.ts';
import type { Situation } from '../progress/situation.ts';
import { commitsSince, isLeftBehind, isUnfinished, type Task, type TaskList } from '../progress/tasks.ts';
import { clip } from '../text/clip.ts';
import { count, listSome } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { countFiles } from './edits.ts';
import { type Form, type Piece, piece, type Section, WORTH } from './fit.ts';
import { beforeRequests, excerpt, pathOf, timeOf } from './notation.ts';

const STEP_LINES = 8;
const MOST_DONE = 40;
/** Enough to know a task again when the summary tells of it. */
const RETOLD_LENGTH = 70;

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

function markedDonePiece(situation: Situation, { source, path, tasks }: TaskList): Piece[] {
  const done = tasks.filter(({ status }) => status === 'done');
  // Someone else may have marked a task that is kept by hand, which no summary knows.
  const lacking = done.filter(
    ({ title }, index) => source === 'hand' || index < done.length - MOST_DONE || !situation.summary.retells(title),
  );
  // The line of what is open counts them.
  if (done.length === 0 || (lacking.length === 0 && tasks.some(isUnfinished))) return [];
  const lead = `- Marked done${path ? ` in ${pathOf(situation, path)}` : ''}:`;
  const form = (most: number, worth: number): Form => {
    const shown = lacking.slice(-most).map((task) => labelOf(task, 80));
    const total = shown.length < done.length ? [count(done.length, 'task')] : [];
    const parts = [...total, ...(shown.length ? [shown.join('; ')] : [])];
    return { text: `${lead} ${parts.join(', among them ')}`, worth, leftOut: lacking.length - shown.length };
  };
  // A plan's file keeps its own ticks. A todo list is gone after the compaction.
  const forms = path
    ? [form(3, WORTH.done)]
    : [form(4, WORTH.rule + 2), form(12, WORTH.done + 2), form(MOST_DONE, WORTH.detail)];
  return [{ forms, items: lacking.length }];
}

/** Being marked done is a claim, so it has a line of its own, apart from the evidence. */
export function markedDonePieces(situation: Situation, lists: TaskList[]): Piece[] {
  return lists.flatMap((list) => markedDonePiece(situation, list));
}

/** Says so when work went on after a list was last touched, so that finished steps are not redone from it. */
function lagOf(situation: Situation, { source, path, updatedAt, tasks }: TaskList): string {
  const edits = workedFiles(situation).filter((file) => file.path !== path && (file.changedAt ?? 0) > updatedAt).length;
  const commits = commitsSince(situation, updatedAt);
  const updated = `\n  Last updated at ${timeOf(situation, updatedAt)}`;
  const age = source === 'todos' ? beforeRequests(situation, updatedAt) : '';
  if (age) return `${updated}${age}, so some may be done or dropped.`;
  // An edit while a todo is active is the work on that todo. Several may have gone on to the next.
  const mayBeAhead =
    tasks.filter(isUnfinished).length > 1 && situation.state.edits.filter(({ at }) => at > updatedAt).length > 1;
  const expected = source !== 'plan' && commits === 0 && !mayBeAhead && tasks.some(({ status }) => status === 'active');
  // With no edit in between, the commit that follows a plan's update holds only what the update knew of.
  const onlyCommitted = edits === 0 && commits === 1 && path !== undefined && situation.state.files.get(path)?.change;
  if (source === 'hand' || expected || onlyCommitted || edits + commits === 0) return '';
  const work = [
    edits && `${countFiles(edits, situation.state.filesThinned)} edited`,
    commits && count(commits, 'commit'),
  ];
  return `${updated} (${work.filter(Boolean).join(', ')} since), so some may be done.`;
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
  const most = list.path ? 4 : 20;
  const { summary } = situation;
  const retold = new Set(ordered.slice(0, most).filter(({ title }) => summary.retells(title)));
  const form = (shown: number, length: number, worth: number, step = ''): Form => {
    const labels = ordered.map((task) => labelOf(task, retold.has(task) ? RETOLD_LENGTH : length));
    return {
      text: `${lead}: ${listSome(labels, shown, '; ')}${lag}${step}`,
      worth,
      leftOut: Math.max(0, ordered.length - shown),
    };
  };
  const forms = [form(1, 70, WORTH.open + 2), form(3, 90, WORTH.open), form(most, 110, WORTH.rule + 3)];
  const current = active.at(-1) ?? ordered[0];
  const body = current?.body?.split('\n').filter((line) => line.trim() !== '') ?? [];
  if (current && body.length && !summary.quotes(body.join(' '))) {
    const lines = [clip(current.title, 160), ...body.slice(0, STEP_LINES).map((line) => clip(line, 200))];
    forms.push(form(most, 110, WORTH.excerpt, `\n${excerpt(body.length > STEP_LINES ? [...lines, '…'] : lines)}`));
  }
  return [{ forms, items: unfinished.length }];
}

export function openSection(situation: Situation, lists: TaskList[]): Section {
  const current = lists.filter((list) => !isLeftBehind(situation, list));
  return { heading: 'Still open:', pieces: current.flatMap((list) => openPiece(situation, list)) };
}

/** Such a list still tells what the agent set out to do, where no summary does. It must not stand under what is open. */
export function oldTodosSection(situation: Situation, lists: TaskList[]): Section {
  const old = situation.summary.text ? [] : lists.filter((list) => isLeftBehind(situation, list));
  const pieces = old.flatMap(({ tasks, updatedAt }) => {
    const titles = tasks.filter(isUnfinished).map(({ title }) => clip(oneLine(title), 110));
    const since = `${timeOf(situation, updatedAt)}, ${count(commitsSince(situation, updatedAt), 'commit')} ago`;
    return titles.length ? piece(`- As of ${since}: ${listSome(titles, 8, '; ')}`, WORTH.done, 0) : [];
  });
  return { heading: 'What the agent once set out to do (not a list of what is left):', pieces };
}
