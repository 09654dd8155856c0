// Shortens a long message by leaving out whole sentences, so that no rule is cut or reworded.
import { cueStrength, isOnlyInquiry, looksPasted } from '../record/weight.ts';
import { GAP } from '../record/wording.ts';
import { bytesOf, clip } from '../text/clip.ts';

const SENTENCE_END = /(?<=[.!?] )(?<!\b(?:e\.g|i\.e|etc|vs|\d)\. )|(?<=[。！？])/;
/** A quotation, a stack frame, a banner, or a deeply indented line that is no list item. */
const NOT_PROSE = /^\s*(?:>|at |[=-]{3})|^ {4,}[^ \d*-]/;
const PASTED_OPENING = 200;

interface Sentence {
  text: string;
  line: number;
  /** Below zero for what was pasted and not written. */
  value: number;
}

function sentencesOf(message: string): Sentence[] {
  let fenced = false;
  const sentences = message.split('\n').flatMap((content, line) => {
    const isFence = content.trimStart().startsWith('```');
    if (isFence) fenced = !fenced;
    const pasted = fenced || isFence || content === GAP || NOT_PROSE.test(content);
    return content
      .split(SENTENCE_END)
      .filter((text) => text.trim() !== '')
      .map((text) => ({
        text,
        line,
        value: pasted || looksPasted(text) ? -1 : isOnlyInquiry(text.trim()) ? 0 : cueStrength(text),
      }));
  });
  // What someone wants tends to come first or last.
  for (const sentence of [sentences[1], sentences.at(-1)]) if (sentence && sentence.value >= 0) sentence.value += 1.5;
  return sentences;
}

function clipToBytes(text: string, bytes: number): string {
  return bytesOf(text) <= bytes
    ? text
    : clipToBytes(clip(text, Math.floor((text.length * bytes) / bytesOf(text))), bytes);
}

/**
 * About `target` bytes of a message: its opening, then the sentences most likely to hold a wish.
 * Only an opening that is pasted text, or longer than `limit`, is ever cut.
 */
export function condense(message: string, target: number, limit = 600): string {
  if (bytesOf(message) <= target) return message;
  const sentences = sentencesOf(message);
  const [first, ...rest] = sentences;
  if (!first) return '';
  const opening = clipToBytes(first.text, first.value < 0 ? Math.min(limit, PASTED_OPENING) : limit);
  const chosen = new Set([first]);
  let size = bytesOf(opening);
  // Enough of a pasted opening to show what was pasted, and none of what is pasted later.
  const roomForPasted = first.value < 0 ? Math.min(target, PASTED_OPENING) : 0;
  const take = (sentence: Sentence): boolean => {
    const cost = chosen.has(sentence) ? 0 : bytesOf(sentence.text) + bytesOf(GAP);
    if (size + cost > (sentence.value < 0 ? roomForPasted : target)) return false;
    size += cost;
    chosen.add(sentence);
    return true;
  };
  rest
    .filter(({ value, text }) => value > 0 && !/:\s*$/.test(text))
    .sort((a, b) => b.value - a.value)
    .forEach(take);
  // Plain sentences make sense only as the unbroken run that follows the opening.
  rest.every(take);

  let text = opening;
  for (const [index, sentence] of rest.entries()) {
    const previous = sentences[index] ?? first;
    if (chosen.has(sentence)) text += `${sentence.line === previous.line ? '' : '\n'}${sentence.text}`;
    else if (chosen.has(previous)) text = `${text.trimEnd()} ${GAP} `;
  }
  return text.trimEnd();
}
