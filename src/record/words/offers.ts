// What a reply of the agent's asks or proposes, in words that can be understood without the rest of it.

import { clip } from '../../text/clip.ts';
import { splitSentences } from '../../text/sentences.ts';
import { topicsOf } from '../../text/topics.ts';
import { labelOf, listed, openingSentences, plainLine, proseLines } from './choices.ts';
import { CHORE, has, isEnglish, OFFER, POINTER } from './cues.ts';
import { LIST_ITEM } from './sentences.ts';

export const OFFER_LENGTH = 400;
const MOST_OPTIONS = 8;
/** How many sentences may follow a question that is still the reply's point. */
const NEAR_THE_END = 3;
const EDITS = /^(?:remove|delete|drop|rename|replace|extract|switch|use|keep|turn|split|inline)\b/i;
const LEADS_TO_OPTIONS =
  /\b(?:options?|ways|approaches|alternatives|plan|steps|propos\w+|could|would|will)\b|'(?:d|ll)\b/i;
const ASKING = /[?？؟][\s*_)]*(?:[[(][^\n]{1,12}[\])])?\s*$/;

/** A sentence, or a whole list. */
interface Part {
  text: string;
  items?: string[];
  numbered?: boolean;
}

function partsOf(reply: string): Part[] {
  const parts: Part[] = [];
  for (const content of proseLines(reply)) {
    const numbered = labelOf(content) !== undefined;
    const list = parts.at(-1)?.items && parts.at(-1);
    const isDetail = list && (/^\s{2}/.test(content) || (list.numbered && !numbered && LIST_ITEM.test(content)));
    if (isDetail || (/^[|>]/.test(content) && !numbered)) continue;
    if (!numbered && !LIST_ITEM.test(content)) {
      parts.push(...splitSentences(plainLine(content)).map((text) => ({ text: text.trim() })));
      continue;
    }
    const item = plainLine(content.replace(/^\s*[-*•] |^\||\|\s*$/g, ''));
    if (list) list.items?.push(item);
    else parts.push({ text: '', items: [item], numbered });
  }
  // What these led into was code or a table.
  return parts.map((part, index) =>
    part.text.endsWith(':') && !parts[index + 1]?.items ? { text: `${part.text} …` } : part,
  );
}

/** "Want me to do them?" and "Which one?" say nothing by themselves. */
function leans(text: string): boolean {
  const topics = topicsOf(text).length;
  return (
    topics < 2 ||
    (topics < (/\b(?:these|those|them)\b/i.test(text) ? 8 : 5) &&
      (has(POINTER, text) || /\b(?:which|prefer\w*)\b/i.test(text) || !isEnglish(text)))
  );
}

function wordingOf({ text, items }: Part, length: number): string {
  if (!items) return text;
  const more = items.length > MOST_OPTIONS ? ` / and ${items.length - MOST_OPTIONS} more` : '';
  return listed(items.slice(0, MOST_OPTIONS), length) + more;
}

/** A line that ends with no stop of its own would run into the next. */
function joined(texts: string[]): string {
  return texts.reduce((all, text) => `${all}${/[.!?:…。！？]$/.test(all) ? ' ' : ' / '}${text}`);
}

/** A question that is too long loses its middle, since its start says what it is about. */
export function wholeQuestion(text: string): string {
  if (text.length <= OFFER_LENGTH) return text;
  const sentences = splitSentences(text);
  const asked = sentences.filter((sentence) => ASKING.test(sentence)).join('');
  const rest = sentences.filter((sentence) => !ASKING.test(sentence)).join('');
  const room = OFFER_LENGTH - asked.length;
  return room < 60 ? clip(asked, OFFER_LENGTH * 2) : `${openingSentences(rest, room)} ${asked}`.trim();
}

/** A list of things to do, and not of findings or of work done. */
function isProposal({ items, numbered }: Part, leadIn = ''): boolean {
  const first = items?.[0]?.replace(/^\W*\w[.)] /, '') ?? '';
  if (numbered && /^(?:Option|Approach)\b/.test(first)) return true;
  return (
    items !== undefined &&
    (has(CHORE, first) || EDITS.test(first) || (numbered === true && LEADS_TO_OPTIONS.test(leadIn)))
  );
}

/** As many of the parts as fit, from the first on. */
function runOf(parts: Part[], room: number): string[] {
  const texts: string[] = [];
  let left = room;
  for (const part of parts) {
    const text = part.items ? wordingOf(part, left) : clip(part.text, OFFER_LENGTH);
    const followsLeadIn = texts.at(-1)?.endsWith(':');
    if (texts.length > 0 && text.length > left && !followsLeadIn) return [...texts, '…'];
    texts.push(text);
    left -= text.length;
  }
  return texts;
}

/** What a question or an offer stands on: the proposal before it, or else the sentences that led up to it. */
function substanceBefore(parts: Part[], room: number): string[] {
  const near = parts.slice(-8);
  let start = near.findLastIndex((part, index) => has(OFFER, part.text) || isProposal(part, near[index - 1]?.text));
  if (start < 0) {
    start = Math.max(0, near.length - 2);
    const [earlier, later] = near.slice(start);
    if (earlier && later && !later.items && (earlier.items || earlier.text.length + later.text.length > room)) start++;
  }
  if (near[start]?.items && near[start - 1]?.text.endsWith(':')) start--;
  return runOf(near.slice(start), room);
}

/** The reply's last list. */
export function listIn(reply: string): string | undefined {
  const list = partsOf(reply).findLast(({ items }) => items);
  return list && wordingOf(list, OFFER_LENGTH);
}

export function isMostlyCode(reply: string): boolean {
  return (reply.match(/^```[\s\S]*?^```/gm) ?? []).join('').length > reply.length / 2;
}

export interface Offer {
  text: string;
  /** A question or an offer waits for an answer. A statement only ends the reply. */
  kind: 'question' | 'offer' | 'statement';
}

/**
 * `answer` says how much of the reply is needed. Words that stand alone need only the question. A yes or a no needs what
 * the question stands on. A few other words may choose an option that the question does not name.
 */
export function offerIn(reply: string, answer: 'standsAlone' | 'verdict' | 'choice'): Offer | undefined {
  const parts = partsOf(reply);
  const nearEnd = (test: (text: string) => boolean): number => {
    const index = parts.findLastIndex(({ text, items }) => (items ?? [text]).some(test));
    return index >= parts.length - NEAR_THE_END ? index : -1;
  };
  const [asked, offered] = [nearEnd((text) => ASKING.test(text)), nearEnd((text) => has(OFFER, text))];
  const kind = asked >= 0 ? 'question' : offered >= 0 ? 'offer' : 'statement';
  const end = asked >= 0 ? asked : offered >= 0 ? offered : parts.length - 1;
  let start = end;
  while (start > 0 && ASKING.test(parts[start - 1]?.text ?? '')) start--;
  // The options or the recommendation that follow are a part of the question.
  const after = parts.slice(end + 1).filter(({ items, text }) => items || has(OFFER, text));
  const core = parts.slice(start, end + 1);
  if (core.length === 0) return undefined;
  const point = wholeQuestion(joined(core.map((part) => wordingOf(part, OFFER_LENGTH))));
  const texts = [point, ...after.map((part) => clip(wordingOf(part, OFFER_LENGTH - point.length), OFFER_LENGTH))];
  const before = parts.slice(0, start);
  const hasOptions = answer === 'choice' && before.slice(-2).some(({ numbered }) => numbered);
  const room = OFFER_LENGTH - joined(texts).length;
  const isThin = leans(point) || (kind === 'statement' && !core[0]?.items);
  const isAnswered = after.some(({ numbered, text }) => numbered || (text && !leans(text)));
  const needsMore = hasOptions || (answer !== 'standsAlone' && isThin && !isAnswered);
  return { kind, text: joined([...(needsMore ? substanceBefore(before, Math.max(160, room)) : []), ...texts]) };
}
