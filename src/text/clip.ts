// What may not open a piece of text: a low surrogate, a combining mark, a joiner or a skin tone.
const CONTINUES = /^(?:[\udc00-\udfff]|\p{M}|\u200d|\p{Emoji_Modifier})/u;
const LONGEST_WORD = 24;

/** The nearest position at or before `index` that lies between two characters as a reader sees them. */
function boundaryBefore(text: string, index: number): number {
  let at = index;
  while (at > 0 && (CONTINUES.test(text.slice(at, at + 2)) || text[at - 1] === '\u200d')) at--;
  return at;
}

/** The start of `text`, cut between words where there are any. The mark of a cut counts toward `length`. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(' ', length - 1);
  const end = space > 0 && space >= length - LONGEST_WORD ? space : boundaryBefore(text, length - 1);
  return `${text.slice(0, end).trimEnd()}…`;
}

/** The end of `text`, cut in the same way. */
export function clipStart(text: string, length: number): string {
  if (text.length <= length) return text;
  const from = text.length - length + 1;
  const space = text.indexOf(' ', from);
  return `…${text.slice(space >= 0 && space < from + LONGEST_WORD ? space + 1 : boundaryBefore(text, from))}`;
}

export function bytesOf(text: string): number {
  return Buffer.byteLength(text);
}
