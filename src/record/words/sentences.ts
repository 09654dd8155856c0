// Splits a message into sentences, and tells what was written from what was pasted.
import { splitSentences } from '../../text/sentences.ts';

/** Stands alone on a line where the middle of a long message was cut out. */
export const GAP = '[…]';

export const LIST_ITEM = /^[\s#*]*(?:\d{1,2}|[A-Za-z])[.)][\s*]|^\s*[-*•]\s/;
/** A quotation, a stack frame, a banner, a deeply indented line that is no list item, or a terminal's own marks. */
const NOT_PROSE =
  /^\s*(?:>|at \S+(?: \(|:\d)|[=-]{3}|[⎿⏺❯$✓✔✗✖\u2500-\u25ff])|^ {4,}[^ \d*-]|^\t|[{};^]\s*$|^\s*[\w.-]+@[\w.-]+[: ]\S* ?[$%#] /;
/** A time, a level, a place in a file, or the name of the program that speaks. */
const LOG_LINE =
  /^.{0,24}(?:\d\d:\d\d:\d\d|\b(?:ERR(?:OR)?|WARN(?:ING)?|INFO|DEBUG|FATAL|FAIL(?:ED)?|PASS)\b)|^\s*(?:\S+:\d+:|(?:npm (?:warn|error)|Traceback) |(?:\w*(?:[Ee]rror|Exception|[Ww]arning)|fatal|hint|remote|panic|help)(?:\[\w+\])?: )/;

const LONG_PASTE = 4;
/** No editor or terminal wraps its lines shorter than this. */
const WRAP_WIDTH = 60;
const ADDRESSES_SOMEONE =
  /\b(?:I|[Ww]e|[Yy]ou|[Pp]lease|[Ll]et'?s|Do(?:n'?t| not)|Never|Always|Keep)\b|[\u00c0-\u1fff\u3040-\ud7af]/;

export interface Sentence {
  text: string;
  line: number;
  pasted: boolean;
  /** The sentence without which this one would mislead: the start of its list item, or what leads into its list. */
  under?: Sentence;
}

/** True for logs, code and tables, in which symbols and digits crowd out the words. */
function looksPasted(line: string): boolean {
  const start = line.slice(0, 400);
  if (NOT_PROSE.test(start) || LOG_LINE.test(start)) return true;
  // People name code, paths and addresses in their sentences.
  const words = start.replace(/`[^`]*`|https?:\S+|\*\*|(?<=^\D+ )[\w@~.-]*(?:[/_][\w.*-]*)+(?=[\s,]|$)/g, 'name');
  const symbols = words.match(/[!-&(-+/-@[-`{-~\u2500-\u27bf]/g)?.length ?? 0;
  return symbols > 6 && symbols > words.length * 0.18;
}

/** A log has lines of plain words too, but no blank lines round them as a remark of the user's has. */
function pastedLines(lines: string[]): boolean[] {
  let fenced = false;
  const marks = lines.map((line) => {
    const isFence = line.trimStart().startsWith('```');
    if (isFence) fenced = !fenced;
    return fenced || isFence ? 'set off' : /^\s*>/.test(line) ? 'set off' : line === GAP || looksPasted(line);
  });
  const pasted = marks.map(Boolean);
  const isLong = marks.filter((mark) => mark === true).length >= LONG_PASTE;
  const isRemark = (run: string[]): boolean => {
    const isApart = !run[0]?.trim() && !run.at(-1)?.trim();
    if (!isLong) return isApart || run.some((line) => LIST_ITEM.test(line));
    return (
      (isApart || run.every((line) => LIST_ITEM.test(line))) &&
      run.some((line) => /^\S/.test(line) && ADDRESSES_SOMEONE.test(line))
    );
  };
  let last = -1;
  for (const [index, mark] of marks.entries()) {
    if (!mark) continue;
    if (mark === true && marks[last] === true && !isRemark(lines.slice(last + 1, index)))
      pasted.fill(true, last, index);
    last = index;
  }
  if (marks[last] !== true) return pasted;
  // A long log runs on to the message's last paragraph, or to its last line if there is no break.
  const lastBreak = lines.findLastIndex((line) => line.trim() === '');
  const end = lastBreak > last ? lastBreak : lines.length - 1;
  const runsOn = isLong && !isRemark([...lines.slice(last + 1, end), '']);
  return pasted.map(
    (mark, index) => mark || (index > last && ((runsOn && index < end) || /^\s{2}/.test(lines[index] ?? ''))),
  );
}

/** A long line that stops in mid-sentence, where the next one goes on. */
function wraps(line: string, next: string): boolean {
  if (line.length < WRAP_WIDTH || !/[\p{L}\d,`]\s*$/u.test(line) || LIST_ITEM.test(next)) return false;
  const endsOpen = /(?:,|\b(?:the|an?|of|to|in|for|with|and|or|but|unless|except|not|is|are))\s*$/.test(line);
  // People also write one thought to a line, with no capitals and no stops.
  const isProse = /^\s/.test(next) || /[.!?](?:\s|$)/.test(next) || /^\W*\p{Lu}/u.test(line);
  return next.trim() !== '' && (endsOpen || (isProse && /^\s*\p{Ll}/u.test(next)));
}

/** The message's lines, with those of a wrapped paragraph made one. */
function unwrapped(message: string): { content: string; pasted: boolean }[] {
  const lines = message.split('\n');
  const pasted = pastedLines(lines);
  const whole: { content: string; pasted: boolean }[] = [];
  for (const [index, content] of lines.entries()) {
    const last = whole.at(-1);
    if (last && !last.pasted && !pasted[index] && wraps(lines[index - 1] ?? '', content))
      last.content = `${last.content.trimEnd()} ${content.trimStart()}`;
    else whole.push({ content, pasted: pasted[index] === true });
  }
  return whole;
}

export function sentencesOf(message: string): Sentence[] {
  const sentences: Sentence[] = [];
  let leadIn: Sentence | undefined;
  let items: { sentence: Sentence; depth: number }[] = [];
  for (const [line, { content, pasted }] of unwrapped(message).entries()) {
    // A bullet under a numbered line belongs to it, even when it is not indented.
    const depth = content.search(/\S/) + (/^\s*[-*•]\s/.test(content) ? 0.5 : 0);
    if (depth < 0) continue;
    const isItem = LIST_ITEM.test(content);
    items = items.filter((item) => item.depth < depth);
    const previous = sentences.at(-1);
    if (!isItem && items.length === 0) leadIn = undefined;
    if (previous && items.length === 0 && /[:：]\**\s*$|^#+ /.test(previous.text)) leadIn = previous;
    const above = items.at(-1)?.sentence ?? leadIn;
    let item: Sentence | undefined;
    for (const text of pasted ? [content] : splitSentences(content)) {
      const opensItem = LIST_ITEM.test(text);
      const sentence = { text, line, pasted, under: opensItem ? above : (item ?? above) };
      if (opensItem) item = sentence;
      sentences.push(sentence);
    }
    if (item && isItem) items.push({ sentence: item, depth });
  }
  return sentences;
}

/** The sentences that were not pasted, on the lines that they had. */
export function writtenIn(sentences: Sentence[]): string {
  return sentences
    .filter(({ pasted }) => !pasted)
    .map(({ text, line }, index, all) => (index > 0 && line !== all[index - 1]?.line ? `\n${text}` : text))
    .join('');
}
