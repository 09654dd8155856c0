const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]+/gu;
const IDENTIFIER_JOINT = /_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u;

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
  return [...words, ...parts.flat(), ...pairs].filter(Boolean).map((term) => term.toLowerCase());
}

/** An identifier is found whole and by each of its parts. */
export function indexTerms(text: string): string[] {
  return split(text, true);
}

/** What has no word of two letters, such as `C++` or `=>`, is sought as it was typed. */
export function queryTerms(query: string): string[] {
  const terms = (query.normalize().match(/\S+/g) ?? []).flatMap((typed) => {
    const words = split(typed, false);
    return words.some((word) => !/^\w$/.test(word)) ? words : typed.toLowerCase();
  });
  return [...new Set(terms)];
}
