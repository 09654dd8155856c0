// Outside text in Markdown, such that it reads as it was written and does nothing.
import { code } from '../brief/notation.ts';
import { oneLine } from '../text/printable.ts';

/**
 * Forges look for mentions, references, links, emoji and formulas after rendering, when a backslash is gone, and skip
 * only code. A closing keyword needs a reference, so it has no effect either.
 */
const LIVE_WORD = /[@$]|[#!]\d|GH-\d|:\/\/|www\.|:[a-z+-][\w+-]*:/i;
const SYNTAX = /[\\`*_[\]<>&|~#]/g;
const BLOCK_MARK = /^[-+=:/]|(?<=^\d{1,9})[.)]/;
/** Spaces around it keep its backticks from joining those of a neighbour. */
const CODE_SPAN = /(?<=^| )(`[^`]+`)(?=[,;]?(?: |$))/;

export function inertCode(text: string): string {
  return code(text, Number.POSITIVE_INFINITY);
}

function inertWords(text: string): string {
  return text.replace(/\S+/g, (word) => (LIVE_WORD.test(word) ? inertCode(word) : word.replace(SYNTAX, '\\$&')));
}

export function inertLine(text: string): string {
  return inertWords(oneLine(text)).replace(BLOCK_MARK, '\\$&');
}

/** For a line that the brief has worded: its commands stay code. */
export function inertDescription(text: string): string {
  return oneLine(text)
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 ? part : inertWords(part)))
    .join('');
}
