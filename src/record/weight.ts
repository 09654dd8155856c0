// How much a user's words are likely to matter later. A sentence in a language for which there are no cues stands in the middle.

import { bytesOf } from '../text/clip.ts';
import {
  ASKS_FOR_WORK,
  CHORE,
  COMPLAINT,
  CORRECTION,
  has,
  INQUIRES,
  isEnglish,
  isFiller,
  isQuestion,
  OPENS_AS_INQUIRY,
  OPENS_AS_ORDER,
  PERSONAL,
  RULE,
  WISH,
} from './words/cues.ts';
import type { Sentence } from './words/sentences.ts';

/** Assent to nothing in particular, and pasted text. */
export const FILLER = 0;
/** A question that was answered at the time, or a command with no arguments. */
export const MINOR = 0.05;
/** A request or a complaint that is over once it has been seen to. */
export const ONE_OFF = 0.1;
/** A plain statement, such as what a term means or how things are set up. */
export const REMARK = 0.25;
/** From here up, words may hold for the rest of the session. */
export const LASTING = 0.4;
/** A choice among the agent's options, or its offer turned down. */
export const DECISION = 0.6;
/** A rule or a correction. */
export const BINDING = 0.8;

const FIRM = /\b(?:never|always|not|n't|don'?t|only|must|from now|make sure|ignore|skip|avoid|leave|stop)\b/i;
const REPORT_LENGTH = 240;
const FOREIGN_LETTER = /[\u00c0-\u1fff\u3040-\ud7af]/;
/** "Let's" before a piece of work asks for it, and wishes nothing that lasts. */
const LETS_WORK =
  /\blet['’]?s (?=(?:add|check|commit|do|fix|implement|look|merge|push|rebase|review|run|see|start|stash|test|update)\b)/gi;
/** In a request to look at something, "make sure" says what to look for. */
const LOOKS_TO_MAKE_SURE = /(?<=\b(?:look at|check|review|read)\b.*\band )make sure\b(?=.*\?$)/i;
/** How a review speaks of what may follow from the code. */
const WEIGHS_UP = /\b(?:would|could|might|will be|consider \w+ing)\b/i;
const FORBIDS = /\b(?:never|always|only|do(?:n't| not))\b/i;
const BARE_COMMAND = /^\/\S+$/;

/** `amidEnglish`: its message is in English, which a terse sentence may not show by itself. */
export function weightOfSentence({ text: spaced, pasted, under }: Sentence, amidEnglish: boolean): number {
  const text = spaced.trim();
  if (pasted || isFiller(text)) return FILLER;
  if (has(OPENS_AS_ORDER, text)) return BINDING;
  // A question in another language may be a polite request, so only English marks one as an inquiry.
  const english = isEnglish(text) || (amidEnglish && !FOREIGN_LETTER.test(text));
  const asks = isQuestion(text) ? english || has(INQUIRES, text) : has(OPENS_AS_INQUIRY, text);
  if ((asks && !has(ASKS_FOR_WORK, text)) || BARE_COMMAND.test(text)) return MINOR;
  const describes = english && text.length > REPORT_LENGTH / 2 && !has(PERSONAL, text) && !has(CHORE, text);
  if (describes && has(WEIGHS_UP, text) && !has(FORBIDS, text) && !(under && has(RULE, under.text))) return REMARK;
  if (has(RULE, text.replace(LOOKS_TO_MAKE_SURE, 'see')) || has(CORRECTION, text) || (under && has(RULE, under.text)))
    return has(FIRM, text) || !(asks || has(ASKS_FOR_WORK, text) || describes) ? BINDING : LASTING;
  if (has(WISH, text.replace(LETS_WORK, '')) && (!has(COMPLAINT, text) || /\bshould\b/i.test(text)))
    return asks ? REMARK : LASTING;
  const isChore = text.split(/,? and (?=\w+ (?:to|on|the|a|it|them)\b)/).every((clause) => has(CHORE, clause));
  if (isChore && /\b(?:all|any|everywhere)\b/i.test(text) && !asks) return REMARK;
  if (asks || isChore || has(COMPLAINT, text) || text.startsWith('/')) return ONE_OFF;
  return english ? REMARK : LASTING;
}

/** A review comment or a bug report that was pasted in: long, and with no word of what anyone wants. */
export function isReport(written: Sentence[]): boolean {
  const text = written.map((sentence) => sentence.text).join(' ');
  return (
    text.length > REPORT_LENGTH &&
    isEnglish(text) &&
    !has(PERSONAL, text) &&
    !written.some((sentence) => has(OPENS_AS_ORDER, sentence.text) || has(CHORE, sentence.text))
  );
}

/** From 0 to 1. Among its like, a short message comes first: a long one is often someone else's text. */
export function weightOf(text: string, strongest: number): number {
  const brevity = strongest > MINOR ? 0.14 * Math.max(0, 1 - bytesOf(text) / 1200) : 0;
  return Math.round((strongest + brevity) * 100) / 100;
}
