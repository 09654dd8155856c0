// The one door through which a transcript's text enters a record: redacted first, then clipped.

import type { Redact } from '../secrets/redact.ts';
import { MARK } from '../secrets/spans.ts';
import { withoutPayloads } from '../shell/without-payloads.ts';
import { clip, clipStart } from '../text/clip.ts';
import { oneLine, printable } from '../text/printable.ts';

const LINE_LENGTH = 200;
const OPENING_LENGTH = 40;
const MESSAGE_START = 3000;
const MESSAGE_END = 1000;
const REPLY_LENGTH = 400;
const SUMMARY_LENGTH = 60_000;

/** Stands alone on a line where the middle of a long message was cut out. */
export const GAP = '[…]';

/** A piece cut from a string keeps the whole of it in memory, such as a tool's output, for as long as the entry lives. */
function copyOf(wellFormed: string): string {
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

/** Of a reply that asks, the end, where the options are. Of any other, the prose with which it opens. */
export function keptReply(text: string, redact: Redact): { text: string; asks: boolean } {
  const whole = redact(text).trim();
  if (endsWithQuestion(whole))
    return { text: clipStart(joinLines(whole.slice(-REPLY_LENGTH * 4)), REPLY_LENGTH), asks: true };
  const [prose = ''] = whole.slice(0, REPLY_LENGTH * 4).split(/\n\s*(?:```|\|)/, 1);
  return { text: clip(joinLines(prose.trim()), REPLY_LENGTH), asks: false };
}

/** A plan's title, and the headings of its parts. */
export function keptOutline(plan: string, redact: Redact): { title?: string; outline?: string } {
  const [first = '', ...rest] = redact(plan)
    .replace(/^```[\s\S]*?^```/gm, '')
    .trim()
    .split('\n');
  const bare = (line: string): string => oneLine(line.replace(/^#+/, ''));
  const parts = rest.filter((line) => /^#{1,2} /.test(line));
  const outline = (parts.length > 3 ? parts : rest.filter((line) => /^#{1,3} /.test(line))).map(bare).join('; ');
  return { title: clip(bare(first), LINE_LENGTH) || undefined, outline: clip(outline, REPLY_LENGTH) || undefined };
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
