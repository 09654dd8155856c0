// One-way actions. However old, each is at least counted, because repeating one does the most harm.

import type { Situation } from '../progress/situation.ts';
import { currentActions } from '../progress/work.ts';
import type { ActionState as Action } from '../record/commits.ts';
import { clip } from '../text/clip.ts';
import { groupBy, lastOfEach } from '../text/groups.ts';
import { summariseActions } from './action-summary.ts';
import { type Form, type Piece, WORTH } from './fit.ts';
import { code, quoted, timeOf } from './notation.ts';

/** Of any other kind, the latest is told in full however many of these came after it. */
const ROUTINE = new Set(['commit', 'push', 'merge', 'comment', 'request']);
const SELF_EXPLAINING = /^(?:git|gh|glab) (?!api)/;

export function describeAction({
  action,
  command,
  outcome,
  receipt,
  title,
  detail,
  byUser,
  cutShort,
  gone,
}: Action): string {
  const who = byUser ? ' (run by the user)' : '';
  if (outcome === 'failed')
    return `${action} failed: ${code(command)}${who}${detail ? `, ${quoted(detail, 100)}` : ''}`;
  const plain = (action === 'commit' || action === 'push') && outcome === 'ok';
  const left = [
    receipt && (plain || !command.includes(receipt.replace(/^#/, ''))) && clip(receipt, 120),
    title && quoted(title, 72),
  ].filter(Boolean);
  const words = plain
    ? [
        action === 'push' ? 'pushed' : action,
        ...left,
        command.includes('--amend') && '(by amending)',
        gone && `(since ${gone})`,
      ]
    : left.length
      ? [action, ...left, `by ${code(command)}`]
      : [!SELF_EXPLAINING.test(command) && action, code(command)];
  const doubt =
    outcome !== 'unknown' ? '' : cutShort ? ', interrupted or refused, outcome unknown' : ', outcome unknown';
  return `${words.filter(Boolean).join(' ')}${who}${doubt}`;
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
