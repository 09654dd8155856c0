// How much a user's words are likely to matter later. Length and shape decide in any language;
// the English cues only move a text up or down among the rest.
import { bytesOf } from '../text/clip.ts';
import { plainWords } from '../text/phrases.ts';

const RULE_CUES =
  /\b(?:never|always|don'?t|do not|must|shouldn'?t|avoid|only|no need|instead|rather|prefer\w*|make sure|ensure|keep|leave|stop|without|from now|going forward|remember|any ?more|no longer|important)\b/i;
const WISH_CUES =
  /\b(?:should|want|need|use|let'?s|for now|i think|i'?d|i would|actually|we(?:'ll| will| are| can))\b/i;
const WEAK_CUES = /\b(?:not|no|but|just|every|each|all|any|before|after|until|first|can)\b/i;

const CORRECTION = /^\W*(?:no|nope|not|wait|actually|wrong|undo|revert)\b/i;
// A question in another language may be a polite request, so only these mark one that asks for information.
const INQUIRES = /\b(?:what|why|how|which|where|who|when|is|are|was|were|does|did|do (?:we|you|i|they)|has|have)\b/i;
const ASKS_FOR_WORK = /\b(?:(?:can|could|would|will) (?:you|we) (?!explain|tell)|please|let'?s|should we|shall we)/i;

const ASSENT = new Set(
  (
    'y yes yeah yep yup ok okay k sure fine good great nice cool perfect thanks thank thx you please pls go ahead on ' +
    'continue proceed resume carry do it that this them these those both and then now so sounds looks lgtm done next ' +
    'again try retry let s lets commit push the changes'
  ).split(' '),
);

/** Assent or a nudge to go on. Out of its moment it says nothing, or worse, reads as leave to act again. */
function isFiller(text: string): boolean {
  if (text.length > 60) return false;
  const words = plainWords(text);
  return bytesOf(words) < 4 || words.split(' ').every((word) => ASSENT.has(word));
}

/** True for logs, code and tables, in which symbols and digits crowd out the words. */
export function looksPasted(text: string): boolean {
  const symbols = text.match(/[!-&(-+/-@[-`{-~\u2500-\u27bf]/g)?.length ?? 0;
  return (symbols > 6 && symbols > text.length * 0.18) || /[{};^]\s*$|^\s*[⎿⏺❯$]/.test(text.slice(0, 400));
}

/** From 0 to 2. */
export function cueStrength(text: string): number {
  const straight = text.replaceAll('’', "'");
  return RULE_CUES.test(straight) ? 2 : WISH_CUES.test(straight) ? 1.5 : WEAK_CUES.test(straight) ? 0.75 : 0;
}

export function isQuestion(text: string): boolean {
  return /[?？؟][\s!-/:-@_”’\u{1f300}-\u{1faff}]*$/u.test(text.slice(-12));
}

/** Nothing but questions, none of which asks for work: the answer was given at the time, and no wish is left over. */
export function isOnlyInquiry(text: string): boolean {
  const sentences = text.split(/(?<=[.!?？。])\s+|\n+/);
  return sentences.every(isQuestion) && INQUIRES.test(text) && cueStrength(text) < 2 && !ASKS_FOR_WORK.test(text);
}

const BARE_COMMAND = /^\/\S+$/;

/** The weight of assent, which is left out of a brief. */
export const FILLER = 0;
/** The weight of a question that was answered at the time, or of a command with no arguments. */
export const MINOR = 0.05;

/** From 0 to 1. It is worked out once, when a message enters the record. */
export function weightOf(text: string): number {
  if (isFiller(text)) return FILLER;
  if (isOnlyInquiry(text) || BARE_COMMAND.test(text)) return MINOR;
  const brevity = 0.3 * Math.max(0, 1 - bytesOf(text) / 1200);
  const cue = CORRECTION.test(text) ? 2 : cueStrength(text);
  const weight = brevity + (isQuestion(text) ? 0.15 : 0.2) + (looksPasted(text) ? 0 : 0.1) + cue * 0.2;
  return Math.round(weight * 100) / 100;
}
