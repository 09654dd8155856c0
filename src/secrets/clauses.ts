// Finds a credential by its place: a word such as "password", and in the same clause a value that looks like one.
// Each word looks at a bounded stretch of text, so time stays linear.

import type { Span } from './spans.ts';
import { isLikelySecret, isWordsWithDigits, looksGenerated, strengthOf } from './values.ts';
import { FILLERS, KEY_WORDS, LINKS, LOGIN_WORDS, PASSWORD_WORDS, PREPOSITIONS } from './words.ts';

type Kind = 'password' | 'key' | 'login';
/** How a value is joined to the word: straight after it, by "is", by a sign, by "for" or "in", or by other words. */
type Joint = 'adjacent' | 'link' | 'sign' | 'preposition' | 'loose';

const REACH = 120;
const MOST_WORDS = 10;
const MOST_ROWS = 100;

const CREDENTIAL_WORD = new RegExp(
  `(?:(${PASSWORD_WORDS})|(${KEY_WORDS})|${LOGIN_WORDS})(?![a-zà-ÿа-я_]|-[a-z])`,
  'gi',
);
const OTHER_KEY = /(?:public|pub|cache|primary|foreign|sort|partition|idempotency|ssh|gpg|host|page|next)[ _-]?$/i;
/** Code is full of names such as `rowKey`. */
const IN_A_NAME = /[a-z\d$](?<!api|access|secret|private|auth|license|master|signing)$/i;
/** The word is a variable that is used, called or passed on. */
const USED_IN_CODE = /^(?:[\d(+]|\.\w|\)[^:]|\] ?[^=:]|\?\.)/;
/** Signs and spaces, then either a word in an alphabet or one letter of a script that may have no spaces. */
const PIECE =
  /((?:[\s"'`|,;:=(){}[\]<>\\“”„‘’«»「」：，、（）—–→]|\*\*|\?\?|[-/?]+(?=\s)|(?<=:)-){0,80})([^\s"'`|\\\u0590-\uffff«»]{1,512}|[\u0590-\uffff])/y;
const CLAUSE_END = /;|\n\s*\n/;
const USER_NAME = /^[\w.@-]{1,40}[:/](?!\/)/;
const VALUE_NAME = /^(?:--)?(?:value|body|default)=/;
/** In JSON, the next field is about something else unless it is the `value`. */
const NEXT_FIELD = /,\s*\\?["']$/;
const LINKING_SIGN = /[:=|>：—–→]|\?\?|\s-\s|["'`]\s*,\s*["'`]/;
/** "Is" or a topic's mark, in scripts that write it with no space. */
const LINKING_LETTER = /[是为為成はを는은]/;

function isValue(value: string, kind: Kind, joint: Joint, endsClause: boolean): boolean {
  const strength = strengthOf(value);
  if (strength === 'none' || joint === 'preposition') return false;
  const isJoined = joint !== 'loose';
  // Hexadecimal is also how commits and ids are written.
  if (strength === 'hex') return isJoined && (kind === 'password' || (kind === 'key' && value.length >= 16));
  if (strength === 'strong') return kind !== 'key' || isJoined || (value.length >= 16 && looksGenerated(value));
  if (strength === 'digits') return kind === 'password' && isJoined && endsClause;
  return kind === 'password' ? isJoined && value.length > 5 : joint === 'link' && endsClause;
}

/** A sentence's last stop, or a bracket that the value did not open, is no part of it. */
export function withoutEnding(word: string): string {
  const bare = word.replace(/(?:[.,;:?]|\*\*|<\/\w+>|\/?>){1,4}$/, '');
  return /[([{]/.test(bare) ? bare : bare.replace(/[)\]}][)\]}.,;]{0,4}$/, '');
}

/** A clause goes on over a line break only where it has announced a value, or where the next line names one. */
function endsBefore(gap: string, word: string, previous: string, joint: Joint): boolean {
  if (word === '&&' || CLAUSE_END.test(gap.replace(/:\s+/, ''))) return true;
  if (/^(?:value|default|type)\b/i.test(word)) return false;
  if (previous && NEXT_FIELD.test(gap) && !LINKS.has(previous)) return true;
  if (!gap.includes('\n')) return false;
  const isAnnounced = /(?:[:=>：\\]|: \|)-?[ \t]*\r?\n/.test(gap) || previous.endsWith(':') || joint === 'link';
  return !isAnnounced || /\|\s*\n\s*\|/.test(gap);
}

function jointAfter(word: string, joint: Joint): Joint {
  const name = withoutEnding(word).toLowerCase();
  if (LINKS.has(name) || LINKING_LETTER.test(word)) return 'link';
  if (/[:=]$/.test(word)) return 'sign';
  if (PREPOSITIONS.has(name)) return 'preposition';
  return FILLERS.has(name) ? joint : 'loose';
}

function collectAfter(text: string, opener: string, from: number, kind: Kind, spans: Span[]): void {
  let joint: Joint = 'adjacent';
  let previous = '';
  // The clause is about the password itself, and not about a thing such as the "password check".
  let isOfPassword = kind === 'password';
  PIECE.lastIndex = from;
  for (let words = 0; words < MOST_WORDS && PIECE.lastIndex - from < REACH; ) {
    const [, gap = '', word = ''] = PIECE.exec(text) ?? [];
    if (!word || endsBefore(gap, word, previous, joint)) return;
    // The same word again opens a clause of its own.
    if (word === opener || (word.length === 1 && text.startsWith(opener, PIECE.lastIndex - 1))) return;
    if (/\s\/\s/.test(gap)) joint = 'link';
    else if (joint !== 'link' && LINKING_SIGN.test(gap)) joint = 'sign';

    // In `admin:hunter2`, `admin/hunter2` and `--value=hunter2`, the value is the second half.
    const lead = (kind === 'login' ? USER_NAME : VALUE_NAME).exec(word)?.[0] ?? '';
    const value = withoutEnding(word.slice(lead.length));
    const start = PIECE.lastIndex - word.length + lead.length;
    const end = start + value.length;
    const endsClause = !/^ [A-Za-z]/.test(text.slice(end, end + 2));
    const isStated = isOfPassword && joint === 'link' && endsClause && isWordsWithDigits(value);
    if (isStated || isValue(value, kind, lead ? 'link' : joint, endsClause)) spans.push([start, end]);
    else if (lead && strengthOf(lead + value) === 'strong') spans.push([start - lead.length, end]);
    if (/[.?!;。！？]$/.test(word)) return;
    if (word.length > 1) words++;
    joint = jointAfter(word, joint);
    isOfPassword &&= previous !== '' || joint !== 'loose';
    previous = word;
  }
}

/** "Use hunter2 as the password". */
const NAMING = /(?: (?:as|is|als|ist|comme|como|come|как) |作为|是|が|を) ?(?:[a-zé]{1,10} ){0,3}$/i;
const NAMED_AFTERWARDS = new RegExp(String.raw`(?<![^\s"'\x60])([!#-&(-_a-~]{6,80})["'\x60]? ?${NAMING.source}`, 'di');

function collectBefore(text: string, to: number, kind: Kind, spans: Span[]): void {
  const from = Math.max(0, to - REACH);
  const before = text.slice(from, to);
  if (kind === 'login' || !NAMING.test(before.slice(-45))) return;
  const [start, end] = NAMED_AFTERWARDS.exec(before)?.indices?.[1] ?? [0, 0];
  if (isValue(before.slice(start, end), kind, kind === 'key' ? 'loose' : 'link', true))
    spans.push([from + start, from + end]);
}

const TABLE_RULE = /[^\n]{0,400}\n[ \t]*\|? ?:?-{3}[-:| ]{1,400}\r?\n/y;

/** The cells below a table's heading that is a credential word. */
function collectColumn(text: string, at: number, kind: Kind, spans: Span[]): void {
  TABLE_RULE.lastIndex = at;
  if (!/^\W{0,40}\|/.test(text.slice(at, at + 41)) || !TABLE_RULE.test(text)) return;
  const column = text.slice(text.lastIndexOf('\n', at) + 1, at).split('|').length - 1;
  const row = /[^\n|]{0,200}\|[^\n]{0,1000}\n?/y;
  row.lastIndex = TABLE_RULE.lastIndex;
  for (let rows = 0, match = row.exec(text); match && rows < MOST_ROWS; rows++, match = row.exec(text)) {
    const cells = match[0].split('|', column + 1);
    const cell = cells.pop() ?? '';
    const value = cell.replace(/^[\s`]+/, '').split(/[\s`]/, 1)[0] ?? '';
    const start = match.index + cells.join('|').length + Math.min(1, column) + cell.indexOf(value);
    const isCodeWord = kind === 'password' && cell.trim() === `\`${value}\`` && isLikelySecret(value);
    if (cells.length === column && (isCodeWord || isValue(value, kind, 'adjacent', true)))
      spans.push([start, start + value.length]);
  }
}

function meansOther(word: string, before: string, after: string): boolean {
  if (USED_IN_CODE.test(after) || (/^(?:key|token)$/i.test(word) && OTHER_KEY.test(before))) return true;
  if (word === 'login' && after.startsWith('"')) return true;
  // The shortest words also end other words.
  return /^\w{2,3}$/.test(word) && IN_A_NAME.test(before);
}

export function collectInClauses(text: string, spans: Span[]): void {
  CREDENTIAL_WORD.lastIndex = 0;
  for (let match = CREDENTIAL_WORD.exec(text); match; match = CREDENTIAL_WORD.exec(text)) {
    const kind = match[1] ? 'password' : match[2] ? 'key' : 'login';
    const before = text.slice(Math.max(0, match.index - 12), match.index);
    // The shortest words also occur at the end of others, and inside generated ids.
    if (meansOther(match[0], before, text.slice(CREDENTIAL_WORD.lastIndex, CREDENTIAL_WORD.lastIndex + 3))) continue;
    collectAfter(text, match[0], CREDENTIAL_WORD.lastIndex, kind, spans);
    collectBefore(text, match.index, kind, spans);
    collectColumn(text, CREDENTIAL_WORD.lastIndex, kind, spans);
  }
}
