// One-way actions. However old, each is at least counted, because repeating one does the most harm.

import type { Situation } from '../progress/situation.ts';
import { currentActions } from '../progress/work.ts';
import type { ActionState as Action } from '../record/commits.ts';
import { BUMPED_VERB } from '../shell/actions/verbs.ts';
import { clip } from '../text/clip.ts';
import { groupBy, lastOfEach } from '../text/groups.ts';
import { oneLine } from '../text/printable.ts';
import { summariseActions } from './action-summary.ts';
import { failureOf, fateOf, nounOf } from './action-words.ts';
import { type Form, type Piece, WORTH } from './fit.ts';
import { code, quoted, timeOf } from './notation.ts';

/** Of any other kind, the latest is told in full however many of these came after it. */
const ROUTINE = new Set(['commit', 'push', 'merge', 'comment', 'request']);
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

/** The newest `detailed` actions in full, those of one minute on one line, after a summary of the rest. */
function formOf(situation: Situation, actions: Action[], detailed: number, receipts: number, worth: number): Form {
  const lastPush = actions.findLast(({ action }) => action === 'push');
  const notable = actions.filter(
    (entry) => entry.action !== 'push' || entry === lastPush || detailed >= actions.length,
  );
  const weighty =
    detailed < 3
      ? []
      : lastOfEach(
          actions.filter(({ action }) => !ROUTINE.has(action)),
          ({ action }) => action,
        );
  const wanted = new Set([...weighty, ...notable.slice(Math.max(0, notable.length - detailed))]);
  const recent = new Set(actions.filter((action) => wanted.has(action)));
  const older = summariseActions(
    actions.filter((action) => !recent.has(action)),
    receipts,
  );
  const lines = [...groupBy(recent, ({ at }) => timeOf(situation, at))].map(([time, group]) => {
    const alike = [...groupBy(group, describeAction)];
    return `- ${time} ${alike.map(([text, { length }]) => (length > 1 ? `${text} (${length} times)` : text)).join('; ')}`;
  });
  const summary = older.text ? [`- ${recent.size ? 'Earlier' : 'In all'}: ${older.text}`] : [];
  return { text: [...summary, ...lines].join('\n'), worth, leftOut: older.leftOut };
}

export function actionPieces(situation: Situation): Piece[] {
  const actions = currentActions(situation.state.actions);
  const forms = [
    formOf(situation, actions, 0, 0, WORTH.warning - 1),
    formOf(situation, actions, 0, 6, WORTH.action + 1),
    formOf(situation, actions, 2, 24, WORTH.action),
    formOf(situation, actions, 3, 60, WORTH.done + 3),
    formOf(situation, actions, 6, 60, WORTH.detail + 1),
    formOf(situation, actions, 12, 120, WORTH.spare),
  ];
  return [{ forms: forms.filter(({ text }) => text !== ''), items: actions.length }];
}
