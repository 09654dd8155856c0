// Older one-way actions in one line: counts, and as many receipts as there is room for.
import type { ActionState } from '../record/commits.ts';
import { groupBy } from '../text/groups.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { fateOf, nounOf } from './action-words.ts';
import { code } from './notation.ts';

const SHORT_RECEIPT = 28;
const RECEIPT_LENGTH = 9;

interface Summary {
  text: string;
  leftOut: number;
}

function nameOf({ action, receipt, command, verb, successor }: ActionState): string | undefined {
  if (action === 'commit') return successor ?? receipt;
  if (receipt && receipt.length <= SHORT_RECEIPT && (!verb || nounOf(action))) return receipt;
  // What tells one call from the next is the id at its end.
  return code(command.replace(/^gh api (\w+) \/?repos\/[^/]+\/[^/]+\//, 'gh api $1 …/'), 72);
}

/** A noun, and the words after it that set these actions apart. "1 pull request" alone says that one was opened. */
function labelOf(entry: ActionState): [string, string] {
  const { action, verb, outcome, gone, elsewhere, repository } = entry;
  const told = verb && outcome === 'ok' && nounOf(action) ? verb : undefined;
  // A rewritten commit is named by its new hash.
  const fate = gone && gone !== 'rewritten' && fateOf({ ...entry, heldBy: undefined });
  const place = repository ? oneLine(repository) : elsewhere;
  const after = [told, place && `in ${place}`].filter(Boolean).map((words) => ` ${words}`);
  return [verb && !told ? 'other change' : action, after.join('') + (fate ? `, ${fate}` : '')];
}

function summariseGroup(actions: ActionState[], receipts: number): Summary {
  const [noun = '', after = ''] = actions.slice(0, 1).flatMap(labelOf);
  const total = count(actions.length, noun, noun.endsWith('sh') ? `${noun}es` : undefined) + after;
  if (noun === 'push') return { text: total, leftOut: 0 };
  const names = [...new Set(actions.flatMap((action) => nameOf(action) ?? []))];
  let room = receipts * RECEIPT_LENGTH;
  const shown = names.slice(
    names.findLastIndex((name) => {
      room -= Math.max(RECEIPT_LENGTH, name.length);
      return room < 0;
    }) + 1,
  );
  const leftOut = names.length - shown.length;
  const lead = leftOut ? 'latest ' : actions.every(nameOf) ? '' : 'among them ';
  return { text: shown.length ? `${total} (${lead}${shown.join(', ')})` : total, leftOut };
}

/** `receipts` is about how many to name of each kind. Failures are only counted as left out. */
export function summariseActions(actions: ActionState[], receipts: number): Summary {
  const groupsOf = (outcome: ActionState['outcome']): Summary[] =>
    [
      ...groupBy(
        actions.filter((action) => action.outcome === outcome),
        (action) => labelOf(action).join(),
      ),
    ].map(([, group]) => summariseGroup(group, receipts));
  const parts = [
    ...groupsOf('ok'),
    ...groupsOf('unknown').map((part) => ({ ...part, text: `${part.text} with unknown outcome` })),
  ];
  const failures = actions.filter(({ outcome }) => outcome === 'failed').length;
  return {
    text: parts.map(({ text }) => text).join('; '),
    leftOut: parts.reduce((sum, { leftOut }) => sum + leftOut, failures),
  };
}
