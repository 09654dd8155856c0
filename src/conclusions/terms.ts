// The words by which one statement is matched with another, and with a summary.

import { topicsOf } from '../text/topics.ts';

const WORD = /\w+(?:[-.]\w+)*/g;
/** A decimal is a measurement, which the next one replaces. */
const NAME = /^(?!\d+\.\d+$).*(?:\d|_|\.|[a-z][A-Z]|-.*-)/;
const SHORTEST_NAME = 3;
/** Marks a term that names one thing, such as an identifier, a file or a number. */
const NAME_MARK = '#';

export function isName(term: string): boolean {
  return term.startsWith(NAME_MARK);
}

/** Names whole, and other words by their stems. */
export function termsOf(text: string): Set<string> {
  const names: string[] = [];
  const rest = text.replace(WORD, (word) => {
    if (word.length < SHORTEST_NAME || !NAME.test(word)) return word;
    names.push(NAME_MARK + word.toLowerCase());
    return '';
  });
  return new Set([...names, ...topicsOf(rest)]);
}
