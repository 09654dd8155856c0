// One-way actions. However old, each is at least counted, because repeating one does the most harm.

import type { Situation } from '../progress/situation.ts';
import { currentActions, requestsSince } from '../progress/work.ts';
import type { ActionState as Action } from '../record/commits.ts';
import { BUMPED_VERB } from '../shell/actions/verbs.ts';
import { clip } from '../text/clip.ts';
import { groupBy, lastOfEach } from '../text/groups.ts';
import { oneLine } from '../text/printable.ts';
import { sortOf, summariseActions } from './action-summary.ts';
import { failureOf, fateOf, nounOf } from './action-words.ts';
import { type Form, type Piece, WORTH } from './fit.ts';
import { code, quoted, timeOf } from './notation.ts';

/** The failure of one of these is no news once the work has moved on. */
const ROUTINE = new Set(['commit', 'merge', 'comment', 'request']);
const MOST_FAILURES = 3;
const MOST_RECEIPTS = 60;
const MOST_TITLES = 6;
const LATEST_COMMITS = 3;
/** Git's own subject for a merge, which says nothing of the work. */
const MERGE_SUBJECT = /^Merge (?:remote-tracking )?branch /;
/** A session across very many repositories must leave room for the rest of the brief. */
const LEADING_SORTS = 12;
const ID = /\d{5,}/g;
const SELF_EXPLAINING = /^(?:git|gh|glab) (?!api)/;

/** Only an action that is known to have happened is told by its verb: "closed issue #731". */
function wordsFor({
  action,
  command,
  outcome,
  receipt,
  title,
  verb,
  repository,
}: Action): (string | false | undefined)[] {
  const plain = (action === 'commit' || action === 'push') && outcome === 'ok' && !verb;
  // Of a merge that was queued, it is the merge that is in doubt.
  const isSure = outcome === 'ok' || verb?.startsWith('queued');
  const told = isSure && verb ? verb : undefined;
  const left = [
    receipt && (plain || told || !command.includes(receipt.replace(/^#/, ''))) && clip(receipt, 120),
    title && quoted(title, 72),
  ].filter(Boolean);
  const where = repository && !`${receipt} ${command}`.includes(repository) && `in ${clip(oneLine(repository), 80)}`;
  if (plain)
    return [action === 'push' ? 'pushed' : action, ...left, command.includes('--amend') && '(by amending)', where];
  const by = `by ${code(command)}`;
  if (told === BUMPED_VERB) return [told, receipt && 'to', ...left, by];
  if (told?.includes(' ')) return [nounOf(action), ...left, where, told, by];
  if (told)
    return [told, nounOf(action), ...left, where, !(nounOf(action) && receipt && SELF_EXPLAINING.test(command)) && by];
  return left.length ? [action, ...left, where, by] : [!SELF_EXPLAINING.test(command) && action, code(command), where];
}

export function describeAction(entry: Action): string {
  const { command, outcome, detail, byUser, cutShort, repository, elsewhere } = entry;
  const folder = elsewhere && !repository ? ` in ${elsewhere}` : '';
  const who = byUser ? ' (run by the user)' : '';
  if (outcome === 'failed')
    return `${failureOf(entry)}: ${code(command)}${folder}${who}${detail ? `, ${quoted(detail, 100)}` : ''}`;
  const fate = fateOf(entry);
  const doubt =
    outcome !== 'unknown' ? '' : cutShort ? ', interrupted or refused, outcome unknown' : ', outcome unknown';
  return `${wordsFor(entry).filter(Boolean).join(' ')}${folder}${fate ? ` (${fate})` : ''}${who}${doubt}`;
}

/** The summary says what it was about, and nothing has happened to it that the summary cannot know. */
function isTold({ summary }: Situation, { action, receipt, title, gone }: Action): boolean {
  if (gone && gone !== 'amended') return false;
  const isNamed = receipt !== undefined && (action === 'commit' ? summary.cites(receipt) : summary.names(receipt));
  return isNamed || (title !== undefined && summary.retells(title));
}

function singleForms(situation: Situation, action: Action, worth: number): Form[] {
  const line = (told: Action): string => `- ${timeOf(situation, action.at)} ${describeAction(told)}`;
  const terse = { text: line({ ...action, title: undefined, detail: undefined }), worth };
  const isEnough = action.outcome !== 'failed' && action.receipt !== undefined && isTold(situation, action);
  return isEnough ? [terse] : [terse, { text: line(action), worth: Math.min(worth - 1, WORTH.open - 4) }];
}

/** Titles are given for the latest that the summary lacks. Of the receipts, it can stand in only for older commits'. */
function groupForms(situation: Situation, actions: Action[], worth: number): Form[] {
  const time = timeOf(situation, actions.at(-1)?.at ?? 0);
  const recent = actions.slice(-MOST_RECEIPTS);
  const cited = recent
    .slice(0, -LATEST_COMMITS)
    .filter(({ action, receipt, gone }) => action === 'commit' && !gone && receipt && situation.summary.cites(receipt));
  const untold = recent
    .slice(-MOST_TITLES)
    .filter((action) => action.title && !MERGE_SUBJECT.test(action.title) && !isTold(situation, action));
  const formOf = (receipts: number, titles: number, most: number): Form => {
    const titled = untold.slice(Math.max(0, untold.length - titles));
    const named = recent.map((action) => ({
      ...action,
      receipt: cited.includes(action) ? undefined : action.receipt,
      title: titled.includes(action) ? action.title : undefined,
    }));
    const { text, leftOut } = summariseActions(actions.length, named, time, receipts);
    return { text: `- ${text}`, worth: Math.min(worth, most), leftOut };
  };
  return [
    formOf(0, 0, worth),
    formOf(6, 0, WORTH.action),
    formOf(20, 2, WORTH.open - 4),
    formOf(MOST_RECEIPTS, 4, WORTH.done),
    formOf(MOST_RECEIPTS, MOST_TITLES, WORTH.spare),
  ];
}

/** Without the comments that were deleted again. An issue or the like that was changed twice in one way counts once. */
function standing(done: Action[]): Action[] {
  const deletedIds = new Set(
    done.flatMap(({ verb, outcome, command }) => (verb === 'deleted' && outcome === 'ok' && command.match(ID)) || []),
  );
  const kept = done.filter(
    ({ action, verb, receipt }) => action !== 'comment' || verb || !deletedIds.has(receipt?.match(ID)?.at(-1) ?? ''),
  );
  const isChange = ({ action, verb, receipt }: Action): boolean => Boolean(verb && receipt && nounOf(action));
  const latest = new Set(lastOfEach(kept.filter(isChange), (change) => `${sortOf(change).join()} ${change.receipt}`));
  return kept.filter((action) => !isChange(action) || latest.has(action));
}

/** One line for each sort of action, in the order in which the last of each happened. */
export function actionPieces(situation: Situation): Piece[] {
  const actions = currentActions(situation.state.actions);
  const failures = actions.filter(
    ({ action, outcome, at }) =>
      outcome === 'failed' && (!ROUTINE.has(action) || requestsSince(situation.state, at) < 2),
  );
  const done = standing(actions.filter(({ outcome }) => outcome !== 'failed'));
  const groups = [
    ...groupBy(done, (action) => sortOf(action).join()).values(),
    ...failures.slice(-MOST_FAILURES).map((failure) => [failure]),
  ];
  const places = new Map<Action | undefined, number>(actions.map((action, index) => [action, index]));
  const placeOf = (group: Action[]): number => places.get(group.at(-1)) ?? 0;
  const pieces = groups
    .sort((a, b) => placeOf(a) - placeOf(b))
    .map((group, index): Piece => {
      const [first, second] = group;
      const worth = index < groups.length - LEADING_SORTS ? WORTH.done : WORTH.warning - 1;
      const forms = first && !second ? singleForms(situation, first, worth) : groupForms(situation, group, worth);
      return { forms, items: group.length };
    });
  return [...pieces, { forms: [], items: Math.max(0, failures.length - MOST_FAILURES) }];
}
