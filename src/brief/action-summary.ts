// Older one-way actions in one line: counts, and as many receipts as there is room for.
import type { ActionState } from '../record/commits.ts';
import { groupBy } from '../text/groups.ts';
import { count } from '../text/phrases.ts';
import { code } from './notation.ts';

const SHORT_RECEIPT = 28;
const RECEIPT_LENGTH = 9;
/** These act on something that was there already, so "1 pull request" would say that one was opened. */
const ALTERS =
  /(?:^|[ _])(?:edit|update|close|reopen|delete|ready|rebase|pull(?!_)|cherry-pick|revert|DELETE|PATCH|--delete|--auto)(?:[ _]|$)/;

interface Summary {
  text: string;
  leftOut: number;
}

function nameOf(action: ActionState): string | undefined {
  const { receipt, command, gone } = action;
  if (action.action === 'commit') return receipt && (gone ? `${receipt} since ${gone}` : receipt);
  if (receipt && receipt.length <= SHORT_RECEIPT && !ALTERS.test(command)) return receipt;
  // What tells one call from the next is the id at its end.
  return code(command.replace(/^gh api (\w+) \/?repos\/[^/]+\/[^/]+\//, 'gh api $1 …/'), 72);
}

function summariseGroup(noun: string, actions: ActionState[], receipts: number): Summary {
  const total = count(actions.length, noun, noun.endsWith('sh') ? `${noun}es` : undefined);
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
  const nounOf = ({ action, command }: ActionState): string =>
    action !== 'commit' && ALTERS.test(command) ? 'other change' : action;
  const groupsOf = (outcome: ActionState['outcome']): Summary[] =>
    [
      ...groupBy(
        actions.filter((action) => action.outcome === outcome),
        nounOf,
      ),
    ].map(([noun, group]) => summariseGroup(noun, group, receipts));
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
