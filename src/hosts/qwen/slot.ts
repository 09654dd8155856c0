// What SessionStart prints goes into one slot of the system prompt. A compaction replaces it only if the hook has text,
// and an automatic one only after the next request. So each text says how to tell that it has been left behind.

import { MARK as REDACTED } from '../../secrets/spans.ts';
import type { HookAnswer, HookCall, Slot } from '../contract/hooks.ts';
import { reply } from '../shared/hooks.ts';

/** The client joins the replies of all hooks, so this must stay true beside a duplicate's brief. */
export const NOTHING = 'This dogear hook has nothing to add.';

const AT_START = 'This block is from the start of the session. Any summary or message below is newer.';
const UNDATED =
  'This block is never updated, and can outlast a compaction. The summary and messages below may be newer.';
const SIGNS = 'Here ＜ and ＞ stand for the ASCII signs: type those in commands and code.';
const FENCE = "Lines that open with ＞ are the user's words.";

const MARK_BYTES = 50;
const SECTION_TAG = /<\/?[a-z]+(?:_[a-z]+)+>/;

/** The client would write `&lt;` and `&gt;`, which hides the fence and turns a redirection into other commands. */
function spelled(text: string): string {
  return text.replaceAll('<', '＜').replaceAll('>', '＞');
}

function endOf(section: string): string {
  const whole = spelled(section.replace(/\s+/g, ' '));
  const letters = [...whole.slice(-MARK_BYTES)];
  while (Buffer.byteLength(letters.join('')) > MARK_BYTES) letters.shift();
  const end = letters.join('');
  return end === whole ? end : end.replace(/^\S{0,15} /, '');
}

/**
 * Words to know a summary by: the ends of its current work and its next step. That a summary has some words would not do,
 * since each repeats the user's messages. Nor would the next step alone, which is often only to wait.
 */
function marksOf(summary: string): string[] {
  // The end of a summary that was too long to keep is not known.
  if (summary.endsWith('…')) return [];
  const sections = summary.split(SECTION_TAG).map((section) => section.trim());
  // The agent's copy of the summary has the secret where ours is redacted.
  const ends = sections
    .filter(Boolean)
    .slice(-2)
    .map((section) => section.split(REDACTED).at(-1)?.trim() ?? '');
  return ends.every((end) => /\p{L}/u.test(end)) ? ends.map(endOf) : [];
}

function dated(marks: string[]): string {
  const which = marks.length > 1 ? 'whose last two sections end' : 'that ends';
  const ends = marks.map((mark) => `“${mark}”`).join(' and ');
  return `This block can outlast a later compaction. It goes with the summary ${which} with ${ends}. Beside any other summary it is out of date, and its request is not the latest.`;
}

export function slotText(call: HookCall, { forAgent, summary = '' }: HookAnswer): string | undefined {
  // Any other start empties the slot by itself.
  if (!forAgent) return call.moment === 'afterCompaction' ? NOTHING : undefined;
  const text = spelled(forAgent);
  const marks = marksOf(summary);
  const age = marks.length ? dated(marks) : call.moment === 'start' && call.cause === 'new' ? AT_START : UNDATED;
  const legend = [/^＞ /m.test(text) && FENCE, /.＞|＜/.test(`${age}\n${text}`) && SIGNS];
  return `${[age, ...legend].filter(Boolean).join(' ')}\n\n${text}`;
}

export const slot: Slot = {
  prefaceBytes: Buffer.byteLength(`${dated(['', ''])} ${FENCE} ${SIGNS}\n\n`) + 2 * MARK_BYTES,
  spelled,
  emptying: (call) => reply('SessionStart', { forAgent: slotText(call, {}) }),
};
