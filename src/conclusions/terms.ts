// The words by which one statement is matched with another, and with a summary.

import { remembering } from '../text/groups.ts';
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
function termsOfWord(spelt: string): string[] {
  const names: string[] = [];
  const rest = spelt.replace(WORD, (word) => {
    if (word.length < SHORTEST_NAME || !NAME.test(word)) return word;
    names.push(NAME_MARK + word.toLowerCase());
    return '';
  });
  return [...names, ...topicsOf(rest)];
}

/** Gives the terms of a text. The texts of one session share most of their words, so it reads each word only once. */
export function termReader(): (text: string) => Set<string> {
  const termsOf = remembering(termsOfWord);
  return (text) => {
    const terms = new Set<string>();
    for (const word of text.split(' ')) for (const term of termsOf(word)) terms.add(term);
    return terms;
  };
}
