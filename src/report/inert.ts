// Outside text in Markdown, such that it reads as it was written and does nothing.
import { code } from '../brief/notation.ts';
import { oneLine } from '../text/printable.ts';

/**
 * Forges look for mentions, references, links, emoji and formulas after rendering, when a backslash is gone, and skip
 * only code. A closing keyword needs a reference, so it has no effect either.
 */
const LIVE_WORD = /[@$]|[#!]\d|GH-\d|:\/\/|www\.|:[a-z+-][\w+-]*:/i;
/** The punctuation round a word is no part of it. A colon may be an emoji's. */
const WORD = /(?![("'“])\S*[^\s.,;?)"'”]/g;
/** An underscore inside a word, and an ampersand that starts no entity, mean nothing. */
const SYNTAX = /[\\`*[\]<|~]|&(?=[\w#])|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;
/** On GitLab, a slash starts a quick action. */
const BLOCK_MARK = /^[-+=:/#>]|(?<=^\d{1,9})[.)](?!\S)/;
/** Space or punctuation around it keeps its backticks from joining those of a neighbour. */
const CODE_SPAN = /(?<=(?:^| )[("“]?)(`[^`]+`)(?=[.,;?)"”]*(?: |$)|:(?: |$))/;

export function inertCode(text: string): string {
  return code(text, Number.POSITIVE_INFINITY);
}

function inertWords(text: string): string {
  return text.replace(WORD, (word) => (LIVE_WORD.test(word) ? inertCode(word) : word.replace(SYNTAX, '\\$&')));
}

/** For the middle of a line. What was set as code stays code. */
export function inertText(text: string): string {
  return oneLine(text)
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 ? part : inertWords(part)))
    .join('');
}

/** For the start of a line. */
export function inertLine(text: string): string {
  return inertText(text).replace(BLOCK_MARK, '\\$&');
}
