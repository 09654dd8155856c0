// The words by which one statement is matched with another, and with a summary.

const WORD = /[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*(?:[-.][\p{L}\p{N}_]+)*/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+/gu;
const NAME = /\d|_|\.|\p{Ll}\p{Lu}|-.*-/u;
const STEM_LENGTH = 6;

/** Marks a term that names one thing, such as an identifier, a file or a number. */
const NAME_MARK = '#';

export function isName(term: string): boolean {
  return term.startsWith(NAME_MARK);
}

/** Plain words are cut to their stems. Scripts without spaces give each pair of characters. */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  const spaced = text.replace(UNSPACED, (run) => {
    for (let at = 0; at + 1 < run.length; at++) terms.add(run.slice(at, at + 2));
    return ' ';
  });
  for (const word of spaced.match(WORD) ?? []) {
    if (word.length < 3) continue;
    if (NAME.test(word)) terms.add(NAME_MARK + word.toLowerCase());
    else
      for (const part of word.split('-'))
        if (part.length > 3)
          terms.add(
            part
              .toLowerCase()
              .replace(/(?:ing|ed|es|e|s)$/, '')
              .slice(0, STEM_LENGTH),
          );
  }
  return terms;
}
