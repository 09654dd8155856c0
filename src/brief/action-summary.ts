// Several one-way actions of one sort in a line: how many, and what tells each from the others.
import type { ActionState } from '../record/commits.ts';
import { clip } from '../text/clip.ts';
import { groupBy, lastOfEach } from '../text/groups.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { fateOf, nounOf } from './action-words.ts';
import { code, quoted } from './notation.ts';

const LONGEST_RECEIPT = 80;
const TITLE_LENGTH = 72;
const COMMENT_ADDRESS = /\/(?:pull|issues|merge_requests|discussions)\/(\d+)#(.+)$/;
const REPLY_TARGET = /\/pulls\/(\d+)\/comments\/(\d+)\/replies/;
/** A whole number that is long enough to be an id, in a name that has no title. */
const LAST_ID = /^([^"]* [^"]*[ /-])(\d{5,})([^"\d]*)$/;

function nameOf({ action, receipt, command, verb, successor }: ActionState): string | undefined {
  if (action === 'commit') return successor ?? receipt;
  // Of a reply, what must not be done twice is to answer the same comment.
  const [, pull, target] = REPLY_TARGET.exec(command) ?? [];
  if (target) return `on #${pull} in reply to ${target}`;
  const [, thread, id] = COMMENT_ADDRESS.exec(receipt ?? '') ?? [];
  if (id) return `on #${thread} ${clip(id, LONGEST_RECEIPT)}`;
  if (receipt && receipt.length <= LONGEST_RECEIPT && (!verb || nounOf(action))) return receipt;
  return code(command.replace(/^gh api (\w+) \/?repos\/[^/]+\/[^/]+\//, 'gh api $1 …/'), 72);
}

/** Names that differ only in an id are written once, with the ids in braces. */
function joinNames(names: string[]): string {
  const alike = groupBy(names, (name) => name.replace(LAST_ID, '$1\n$3'));
  return [...alike]
    .map(([pattern, group]) =>
      group.length > 1
        ? pattern.replace('\n', `{${group.map((name) => LAST_ID.exec(name)?.[2]).join(', ')}}`)
        : group[0],
    )
    .join(', ');
}

/** A noun, and the words after it that set these actions apart. "2 pull requests" alone says that they were opened. */
export function sortOf(entry: ActionState): [string, string] {
  const { action, verb, outcome, gone, elsewhere, repository, byUser } = entry;
  const told = verb && outcome === 'ok' && nounOf(action) ? verb : undefined;
  // A rewritten commit is named by its new hash.
  const fate = fateOf({ ...entry, gone: gone === 'rewritten' ? undefined : gone, successor: undefined });
  const place = repository ? oneLine(repository) : elsewhere;
  const after = [
    told,
    place && `in ${place}`,
    byUser && 'by the user',
    outcome === 'unknown' && 'with unknown outcome',
  ];
  const words = after.flatMap((text) => (text ? ` ${text}` : [])).join('');
  return [verb && !told ? 'other change' : action, fate ? `${words}, ${fate}` : words];
}

/** Tells of `amount` actions of one sort, of which `actions` are the latest. At most `most` are named. */
export function summariseActions(
  amount: number,
  actions: ActionState[],
  lastTime: string,
  most: number,
): { text: string; leftOut: number } {
  const [noun = '', after = ''] = actions.slice(0, 1).flatMap(sortOf);
  const total = `${count(amount, noun, noun.endsWith('sh') ? `${noun}es` : undefined)}${after} (last ${lastTime})`;
  const all = actions.map((action) =>
    [nameOf(action), action.title && quoted(action.title, TITLE_LENGTH)].filter(Boolean).join(' '),
  );
  // A push names its remote only if its command did.
  const isNamedInFull = (name: string): boolean =>
    noun === 'push' && all.some((other) => other.replace(/^\S+ /, '') === name && other !== name);
  const names = lastOfEach(all, (name) => name).filter((name) => name && !isNamedInFull(name));
  const shown = names.slice(Math.max(0, names.length - most));
  const leftOut = names.length - shown.length + amount - actions.length;
  const lead = leftOut || all.includes('') ? ', among them' : ':';
  return { text: shown.length ? `${total}${lead} ${joinNames(shown)}` : total, leftOut };
}
