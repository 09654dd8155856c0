import type { TaskStatus } from '../../record/events.ts';

// "Not started" and "partly done" hold other words within them, so the order matters.
const WORDS: [TaskStatus, string][] = [
  [
    'dropped',
    "cancell?ed|dropped|deferred|postponed|rejected|skipped|abandoned|superseded|obsolete|descoped|out of scope|won'?t ?(?:do|fix)|not (?:needed|planned)|n/a|已?取消|已?跳过|취소|отменено",
  ],
  [
    'open',
    'not (?:yet )?(?:started|done|implemented|completed?)|to ?do|pending|planned|open|ready|backlog|blocked|on hold|waiting|queued|incomplete|' +
      '未开始|未完成|待办|待开始|待处理|未着手|未完了|대기|예정|pendiente|pendente|offen|à faire|не начато|запланировано',
  ],
  [
    'active',
    'in ?progress|wip|doing|active|ongoing|started|underway|current|(?:in |under |needs )?review|partial(?:ly)?(?: \\p{L}+)?|(?:partly|mostly|nearly|almost) \\p{L}+|' +
      '进行中|進行中|部分完成|진행 ?중|en curso|en progreso|em andamento|in arbeit|en cours|в работе|в процессе',
  ],
  [
    'done',
    'done|completed?|finished|closed|resolved|fixed|implemented|shipped|merged|released|delivered|' +
      '已?完成|完了|완료|completad[oa]|hecho|concluíd[oa]|erledigt|fertig|terminée?|готово|выполнено|сделано',
  ],
];
const LEADING_WORDS = WORDS.map(([status, words]) => ({
  status,
  pattern: new RegExp(`^(?:${words})(?!\\p{L})`, 'iu'),
}));

const SYMBOLS: [TaskStatus, string][] = [
  ['done', '✅✓✔☑☒'],
  ['active', '🚧🔄🔨🏗▶◐'],
  ['open', '⬜☐🔲◻□⏳⌛⏸🔜❌'],
  ['dropped', '🚫⏭'],
];
export const ANY_SYMBOL = `[${SYMBOLS.map(([, symbols]) => symbols).join('')}]\\ufe0f?`;

/** Kiro writes `[-]` for a task under way; others use `[~]`, `[/]` or `[>]`. */
const BOX = /^(\*\*)?\\?\[ {0,2}([xXхХ×✓✔✅~/>!?-]?)\ufe0f? {0,2}\\?\](?![(:]|\[[^\]]{0,80}\]$)(\\?\*(?=\s))?/u;
const BALLOT = /^([☐☑☒])\ufe0f?/u;

export interface Marked {
  status: TaskStatus;
  /** The text without the mark. */
  rest: string;
  optional?: boolean;
}

export function readBox(text: string): Marked | undefined {
  const ballot = BALLOT.exec(text);
  if (ballot) return { status: ballot[1] === '☐' ? 'open' : 'done', rest: text.slice(ballot[0].length) };
  const box = BOX.exec(text);
  if (!box) return undefined;
  const [whole, bold = '', mark = '', star] = box;
  const after = text.slice(whole.length);
  const status = /^[!?]?$/.test(mark) ? 'open' : /[~/>-]/.test(mark) ? 'active' : 'done';
  return { status, rest: bold && after.startsWith('**') ? after.slice(2) : bold + after, optional: star !== undefined };
}

export function statusOfSymbol(text: string): TaskStatus | undefined {
  const [first] = text;
  return first ? SYMBOLS.find(([, symbols]) => symbols.includes(first))?.[0] : undefined;
}

const CLAUSE_BREAK = /[,;:.()—–]| - | {3}/;
/** Only a clause's start or end counts, so that "Done: retries all except 404" and "Fixed: missing import" stay done. */
const RESERVATIONS = [
  'except|but|apart from|other than|au(?:ß|ss)er|sauf|excepto|exceto|кроме',
  'pending|awaiting|(?:waiting|blocked) (?:for|on|by)|(?:still )?needs|todo|partial(?:ly)?|partly',
  'un(?:tested|verified|merged)|not (?:yet|fully|for|on|built|run|done|live|(?!needed|required|planned)\\p{L}+ed)',
  '(?!no|zero)(?:(?!was |were )\\p{L}+ ){1,3}(?:pending|missing|remain(?:s|ing)?|outstanding|to ?do)(?= *$)',
];
const RESERVATION = new RegExp(`^\\?|^(?! *0 )\\P{L}*(?:${RESERVATIONS.join('|')})(?!\\p{L})`, 'iu');

/** "Done except the guide" and "✅ designed, not implemented" are under way. `rest` is what follows the mark. */
export function asQualified(status: TaskStatus, rest: string): TaskStatus {
  const clauses = status === 'done' ? rest.slice(0, 200).split(CLAUSE_BREAK) : [];
  return clauses.some((clause) => RESERVATION.test(clause)) ? 'active' : status;
}

/** A status word at the start of the text, and what follows it. */
export function readStatusWord(text: string): Marked | undefined {
  const words = text.replace(/^[^\p{L}\d]+/u, '').replace(/[_-]/g, ' ');
  for (const { status, pattern } of LEADING_WORDS) {
    const match = pattern.exec(words);
    if (!match) continue;
    const rest = words.slice(match[0].length);
    return { status: asQualified(status, rest), rest };
  }
  return undefined;
}

/** For a place that holds a status: a field, a cell, a `Status:` line. Words outrank symbols, which authors reuse. */
export function statusOfField(text: string): TaskStatus | undefined {
  const [first, second] = text.split(/ [|/] /, 2).map(statusOfChoice);
  // "✅ Done | ❌ Not done" is a template's list of choices.
  return second && second !== first ? undefined : first;
}

function statusOfChoice(text: string): TaskStatus | undefined {
  const plain = text.replace(/^[\s*_`]+/, '');
  const percent = /^[^\p{L}\d]*(\d{1,3}) ?%/u.exec(plain)?.[1];
  if (percent) return percent === '100' ? 'done' : percent === '0' ? 'open' : 'active';
  const word = readStatusWord(plain);
  if (word) return word.status;
  const box = readBox(plain);
  const marked = box?.status ?? statusOfSymbol(plain);
  return marked && asQualified(marked, box?.rest ?? plain);
}
