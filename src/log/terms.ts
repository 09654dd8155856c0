import { lastOfEach } from '../text/groups.ts';
import { literalPattern } from '../text/patterns.ts';

const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]+/gu;
const IDENTIFIER_JOINT = /_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u;
/** What stands before the number of a pull request or an issue: in prose, in a command, and in an address. */
const BEFORE_REFERENCE = String.raw`#|\b(?:[pm]r|(?:pull|merge)[ _-]request|pull|issue)s?(?:[ /-]?[#!]?| (?:number|no\.) )`;
const REFERENCE = new RegExp(String.raw`(?<=^|[\s("'])(?:${BEFORE_REFERENCE})(\d{1,7})(?![\w-])`, 'gi');
/** A longer run of digits may be the start of a hash. */
const NUMBER = /^\d{1,6}$/;
/** Letters with a form that no change of case gives. */
const THIRD_CASES = new Map([
  ['σ', 'ς'],
  ['ß', 'ẞ'],
]);

export interface Term {
  /** In lower case, as `indexTerms` would give it. */
  word: string;
  inText: RegExp;
  /** Finds it in JSON that was read as Latin-1, however that escapes it. It may find more than `inText`, but never less. */
  inBytes: RegExp;
  /** For a number: finds it in the bytes where it is that of a pull request or an issue. */
  asReference?: RegExp;
}

/** Scripts without spaces are searched by overlapping pairs, which needs no dictionary and finds any part of a word. */
function pairsIn(run: string, keepLast: boolean): string[] {
  const letters = [...run];
  return letters
    .map((letter, index) => letter + (letters[index + 1] ?? ''))
    .slice(0, keepLast || letters.length === 1 ? undefined : -1);
}

function split(text: string, withParts: boolean): string[] {
  const words = text.replace(UNSPACED, ' ').match(WORD) ?? [];
  const parts = withParts ? words.map((word) => word.split(IDENTIFIER_JOINT)).filter(({ length }) => length > 1) : [];
  const pairs = (text.match(UNSPACED) ?? []).flatMap((run) => pairsIn(run, withParts));
  return [...words, ...parts.flat(), ...pairs].filter(Boolean);
}

/** An identifier is found whole and by each of its parts. */
export function indexTerms(text: string): string[] {
  return split(text, true).map((term) => term.toLowerCase());
}

/** JSON inside a JSON string, such as a call's arguments, has each of its backslashes doubled. */
function bytesPattern(character: string, index: number): string {
  if (/\w/.test(character)) return character;
  const [lower, upper] = [character.toLowerCase(), character.toUpperCase()];
  const cases = new Set([character, lower, upper, upper.toLowerCase(), THIRD_CASES.get(lower) ?? character]);
  // More backslashes before the first character need not be matched, and would slow the search.
  const backslashes = (unit: number): string => (index + unit === 0 ? '\\\\' : '\\\\{1,8}');
  const spellings = [...cases].flatMap((letter) => [
    literalPattern(Buffer.from(letter).toString('latin1')),
    letter
      .split('')
      .map((unit, at) => `${backslashes(at)}u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  ]);
  if ('"/\\'.includes(character)) spellings.push(backslashes(0) + literalPattern(character));
  return `(?:${spellings.join('|')})`;
}

/** The digits come first, because a search for them skips most of the text. */
function referenceTerm(number: string): Term {
  const after = (lead: string): RegExp => new RegExp(String.raw`${number}(?!\d)(?<=(?:${lead})${number})`, 'i');
  const lead = String.raw`${BEFORE_REFERENCE}|\b(?:[pm]r|issue) [a-z]{4,8} `;
  // In JSON, a line feed before the word ends with a letter. A tool's reply may give the number alone.
  const inJson = String.raw`${lead.replaceAll('\\b', '')}|\\/|(?:number|iid)\\*": ?\\*"?`;
  const inBytes = after(inJson);
  return { word: number, inText: after(lead), inBytes, asReference: inBytes };
}

function wordTerm(typed: string): Term {
  const word = typed.toLowerCase();
  if (!NUMBER.test(typed))
    return {
      word,
      inText: new RegExp(literalPattern(typed), 'iu'),
      inBytes: new RegExp([...typed].map(bytesPattern).join(''), 'i'),
    };
  return {
    word,
    inText: new RegExp(String.raw`(?<!\d)${typed}(?!\d)`),
    inBytes: new RegExp(String.raw`${typed}(?!\d)`),
    asReference: referenceTerm(typed).inBytes,
  };
}

/**
 * `PR 212` is one term, which also finds `#212` and `pull/212`. What has no word of two letters, such as `C++` or `=>`,
 * is sought as it was typed.
 */
export function queryTerms(query: string): Term[] {
  const text = query.normalize();
  const references = [...text.matchAll(REFERENCE)].map(([, number = '']) => referenceTerm(number));
  const words = (text.replace(REFERENCE, ' ').match(/\S+/g) ?? []).flatMap((typed) => {
    const parts = split(typed, false);
    return parts.some((part) => !/^\w$/.test(part)) ? parts : typed;
  });
  return lastOfEach([...words.map(wordTerm), ...references], ({ word }) => word);
}

export function termsIn(text: string, terms: Term[]): Term[] {
  return terms.filter(({ inText }) => inText.test(text));
}
