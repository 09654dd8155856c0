// What a text is about, as the stems of its words. Two texts on one subject share some, in any language.

const STEM_LENGTH = 6;
const UNSPACED = '\\u3040-\\u30ff\\u3400-\\u9fff\\u0e00-\\u0e7f';
const WORDS = new RegExp(`[${UNSPACED}]+|[a-z\\d\\u00c0-\\u0dff\\u1e00-\\u1fff]{3,}|[\\uac00-\\ud7af]{2,}`, 'g');
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const COMMON = new Set(
  (
    'the and for are was were you your our can could would should will shall may must not don didn doesn isn never ' +
    'always that this these those them they their there then than with without from into onto over have has had but ' +
    'also just only now any anything all each every some more most other what why how which where when who while until ' +
    'yes yeah yep okay sure please thanks let lets want need like think make use using keep does did done get got its ' +
    'one out too very well about after before again still here because since been being actually instead maybe say ' +
    'fine good great ahead something thing things way new both same rest continue proceed next first'
  ).split(' '),
);

function stemOf(word: string): string {
  // Korean joins its particles to the word.
  if (word >= '\uac00') return word.slice(0, 2);
  return word
    .replace(/(?<=.{3})(?:ing|ed|es|e|(?<!s)s)$/, '')
    .replace(/(?<=..)(.)\1$/, '$1')
    .slice(0, STEM_LENGTH);
}

/** Each is the start of a word of the text in lower case, or two characters where words have no spaces between them. */
export function topicsOf(text: string): string[] {
  const topics = new Set<string>();
  for (const word of text.toLowerCase().match(WORDS) ?? []) {
    if (IS_UNSPACED.test(word)) for (let at = 0; at < word.length - 1; at++) topics.add(word.slice(at, at + 2));
    else if (!COMMON.has(word)) topics.add(stemOf(word));
  }
  return [...topics];
}
