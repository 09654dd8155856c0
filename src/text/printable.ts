const LINE_BREAKS = /\r\n?|[\u0085\u2028\u2029]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;
// A lone space is left alone: replacing each of them would be most of the work.
const SPACING = /\s{2,}|[^\S ]/g;

/** Well-formed text with plain line feeds, in which nothing can move a cursor or reorder a line. */
export function printable(text: string): string {
  return text.toWellFormed().replace(LINE_BREAKS, '\n').replace(CONTROLS, '\ufffd');
}

export function oneLine(text: string): string {
  return printable(text).replace(SPACING, ' ').trim();
}
