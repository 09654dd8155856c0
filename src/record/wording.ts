// The one door through which a transcript's text enters a record: redacted first, then clipped.
import { clip, clipStart } from '../text/clip.ts';
import { oneLine, printable } from '../text/printable.ts';
import type { Redact } from '../text/redact.ts';

const LINE_LENGTH = 200;
const OPENING_LENGTH = 40;
const MESSAGE_START = 3000;
const MESSAGE_END = 1000;
const REPLY_LENGTH = 300;

/** Stands alone on a line where the middle of a long message was cut out. */
export const GAP = '[…]';

export function keptLine(text: string, redact: Redact): string {
  return clip(oneLine(redact(text).slice(0, LINE_LENGTH * 10)), LINE_LENGTH);
}

/** People paste in the middle of a message, and say what they want before or after. */
export function keptMessage(text: string, redact: Redact): string {
  const whole = printable(redact(text)).trim();
  if (whole.length <= MESSAGE_START + MESSAGE_END) return whole;
  const [start, end] = [clip(whole, MESSAGE_START), clipStart(whole, MESSAGE_END)];
  // A line that was cut could read as another rule than the one written, so it goes whole if others remain.
  return [start.replace(/\n[^\n]*$/, ''), GAP, end.slice(end.indexOf('\n') + 1)].join('\n');
}

/** Enough of a message to know it again. */
export function openingOf(keptText: string): string {
  return oneLine(keptText.slice(0, OPENING_LENGTH * 4))
    .slice(0, OPENING_LENGTH)
    .toWellFormed();
}

const QUESTION_END = /[?？؟](?=[\s*_)"'”]|$)|？/;
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)])\s/;

/** A reply's closing question if it has one (a list of options may follow it), and else its start. */
export function keptReply(text: string, redact: Redact): { text: string; asks: boolean } {
  const lines = redact(text).trim().split('\n');
  const closing = lines.findLast((line) => line.trim() !== '' && !LIST_ITEM.test(line)) ?? '';
  const question = [lines.at(-1) ?? '', closing].find((line) => QUESTION_END.test(line));
  return question === undefined
    ? { text: clip(oneLine(lines.join(' ').slice(0, REPLY_LENGTH * 4)), REPLY_LENGTH), asks: false }
    : { text: clipStart(oneLine(question), REPLY_LENGTH), asks: true };
}

/** A copy of plain JSON with every string in it redacted. */
export function redactDeep<T>(value: T, redact: Redact): T {
  return JSON.parse(JSON.stringify(value, (_key, field) => (typeof field === 'string' ? redact(field) : field)));
}
