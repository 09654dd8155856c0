// What SessionStart prints goes into one slot of the system prompt. A compaction replaces it only if the hook has text,
// and an automatic one only after the next request. So each text says how to tell that it has been left behind.

import type { HookAnswer, HookCall, Slot } from '../contract/hooks.ts';
import { reply } from '../shared/hooks.ts';

/** The client joins the replies of all hooks, so this must stay true beside a duplicate's brief. */
export const NOTHING = 'This dogear hook has nothing to add.';

const AT_START = 'This block is from the start of the session. Any summary or message below is newer.';
const UNDATED =
  'This block is never updated, and can outlast a compaction. The summary and messages below may be newer.';
const SIGNS = 'Here ＜ and ＞ stand for the ASCII signs: type those in commands and code.';
const FENCE = "Lines that open with ＞ are the user's words.";

const MARK_BYTES = 70;
const TELLING_LENGTH = 24;

/** The client would write `&lt;` and `&gt;`, which hides the fence and turns a redirection into other commands. */
function spelled(text: string): string {
  return text.replaceAll('<', '＜').replaceAll('>', '＞');
}

/** Words to know a summary by. Its end tells the next step, which is the part that changes most. */
function markOf(summary: string): string | undefined {
  const stretches = summary.split(/<[^<>\n]*>|\[redacted\]|[<>"…\n]/).map((stretch) => stretch.trim());
  const stretch = stretches.findLast(({ length }) => length >= TELLING_LENGTH) ?? stretches.findLast(Boolean);
  const letters = [...(stretch?.slice(-MARK_BYTES) ?? '')];
  while (Buffer.byteLength(letters.join('')) > MARK_BYTES) letters.shift();
  const mark = letters.join('');
  return (mark === stretch ? mark : mark.replace(/^\S{1,15} /, '')) || undefined;
}

function dated(mark: string): string {
  return `This block can outlast a later compaction. It goes with the summary that says "${mark}". Beside any other summary it is out of date, and its request is not the latest.`;
}

export function slotText(call: HookCall, { forAgent, summary = '' }: HookAnswer): string | undefined {
  // Any other start empties the slot by itself.
  if (!forAgent) return call.moment === 'afterCompaction' ? NOTHING : undefined;
  const text = spelled(forAgent);
  const mark = markOf(summary);
  const age = mark ? dated(mark) : call.moment === 'start' && call.cause === 'new' ? AT_START : UNDATED;
  const legend = [/^＞ /m.test(text) && FENCE, /.＞|＜/.test(text) && SIGNS];
  return `${[age, ...legend].filter(Boolean).join(' ')}\n\n${text}`;
}

export const slot: Slot = {
  prefaceBytes: Buffer.byteLength(`${dated('')} ${FENCE} ${SIGNS}\n\n`) + MARK_BYTES,
  spelled,
  emptying: (call) => reply('SessionStart', { forAgent: slotText(call, {}) }),
};
