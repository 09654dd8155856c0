/** Not after an abbreviation or a list's number, nor inside brackets, nor after a quotation in mid-sentence. A smiley closes none. */
const SENTENCE_END =
  /(?<=[.!?][*"”]{0,2} )(?<!\b(?:e\.g|i\.e|etc|vs|cf)\. |(?:^|[.:;!?] )[\s#*]*\w{1,2}\. )(?![^(]{0,200}(?<![:;]-?)\))(?!(?<=\d\. |["”] )[a-z])|(?<=[。！？])/;

/** Each keeps the space after it. */
export function splitSentences(line: string): string[] {
  return line.split(SENTENCE_END).filter((text) => text.trim() !== '');
}
