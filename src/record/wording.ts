// The one door through which a transcript's text enters a record: redacted first, then clipped.

import type { Redact } from '../secrets/redact.ts';
import { MARK } from '../secrets/spans.ts';
import { withoutPayloads } from '../shell/without-payloads.ts';
import { clip, clipStart } from '../text/clip.ts';
import { oneLine, printable } from '../text/printable.ts';
import { offerIn, wholeQuestion } from './words/offers.ts';
import { GAP } from './words/sentences.ts';

const LINE_LENGTH = 200;
const OPENING_LENGTH = 40;
const MESSAGE_START = 3000;
const MESSAGE_END = 1000;
const REPLY_LENGTH = 400;
const REPLY_END = 6000;
export const SUMMARY_LENGTH = 60_000;

/** A piece cut from a string keeps the whole of it in memory, such as a tool's output, for as long as the entry lives. */
export function copyOf(wellFormed: string): string {
  return Buffer.from(wellFormed).toString();
}

export function keptLine(text: string, redact: Redact): string {
  return copyOf(clip(oneLine(redact(text).slice(0, LINE_LENGTH * 10)), LINE_LENGTH));
}

/** Enough to recognise a command and to run its like again. */
export function keptCommand(command: string, redact: Redact): string {
  return keptLine(command, (text) => withoutPayloads(redact(text).slice(0, LINE_LENGTH * 10)));
}

/** People paste in the middle of a message, and say what they want before or after. */
export function keptMessage(text: string, redact: Redact): string {
  const whole = printable(redact(text)).trim();
  if (whole.length <= MESSAGE_START + MESSAGE_END) return whole;
  const [start, end] = [clip(whole, MESSAGE_START), clipStart(whole, MESSAGE_END)];
  // A line that was cut could read as another rule than the one written, so it goes whole if others remain.
  return [start.replace(/\n[^\n]*$/, ''), GAP, end.slice(end.indexOf('\n') + 1)].join('\n');
}

export function keptSummary(text: string, redact: Redact): string | undefined {
  return clip(printable(redact(text)).trim(), SUMMARY_LENGTH) || undefined;
}

/** Enough of a message to know it again. */
export function openingOf(keptText: string): string {
  return oneLine(keptText.slice(0, OPENING_LENGTH * 4))
    .slice(0, OPENING_LENGTH)
    .toWellFormed();
}

const QUESTION_END = /[?？؟](?=[\s*_)"'”]|$)|？/;
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)])\s/;

/** A line that ends with no stop of its own would run into the next. */
function joinLines(text: string): string {
  return oneLine(text.replace(/(?<=[^\s.!?:,;。！？])[ \t\r]*\n\s*/g, ' / '));
}

/** A list of options may follow the question. */
function endsWithQuestion(reply: string): boolean {
  const lines = reply.split('\n');
  const closing = lines.findLast((line) => line.trim() !== '' && !LIST_ITEM.test(line)) ?? '';
  return QUESTION_END.test(`${closing}\n${lines.at(-1)}`);
}

/** A question that a tool put to the user. */
export function keptQuestion(text: string, redact: Redact): string {
  return copyOf(wholeQuestion(oneLine(redact(text).slice(0, REPLY_END))));
}

/** As much of a reply as the user's next message may refer to. It starts with a whole line, and outside any code. */
export function keptReplyEnd(text: string, redact: Redact): string {
  const whole = printable(redact(text));
  if (whole.length <= REPLY_END) return whole;
  const start = whole.indexOf('\n', whole.length - REPLY_END) + 1 || whole.length - REPLY_END;
  const isInCode = (whole.slice(0, start).match(/^ *```/gm)?.length ?? 0) % 2 === 1;
  return `${isInCode ? '```\n' : ''}${whole.slice(start).toWellFormed()}`;
}

/** Of a reply that asks, the question with its options. Of any other, the prose with which it opens. */
export function keptReply(text: string, redact: Redact): { text: string; asks: boolean } {
  const whole = redact(text).trim();
  if (endsWithQuestion(whole)) {
    const offer = whole.length > REPLY_LENGTH ? offerIn(keptReplyEnd(whole, String), 'choice') : undefined;
    return { text: offer?.text ?? clip(joinLines(whole), REPLY_LENGTH), asks: true };
  }
  const [prose = ''] = whole.slice(0, REPLY_LENGTH * 4).split(/\n\s*(?:```|\|)/, 1);
  return { text: clip(joinLines(prose.trim()), REPLY_LENGTH), asks: false };
}

/** A copy of plain JSON with every string in it redacted. */
export function redactDeep<T>(value: T, redact: Redact): T {
  return JSON.parse(JSON.stringify(value, (_key, field) => (typeof field === 'string' ? redact(field) : field)));
}

/** A tool's arguments, without those that only their names show to be secret. */
export function redactFields(fields: [name: string, value: unknown][], redact: Redact): Record<string, unknown> {
  const isSecret = (name: string, value: unknown): boolean =>
    typeof value === 'string' && redact(JSON.stringify({ [name]: value })).endsWith(`:"${MARK}"}`);
  return Object.fromEntries(fields.map(([name, value]) => [name, isSecret(name, value) ? MARK : value]));
}
