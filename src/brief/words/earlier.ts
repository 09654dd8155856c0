// Of what the user said before the latest request, the part that may still hold and that the agent no longer has.

import type { EntryOf } from '../../record/entry.ts';
import { isInherited, standsAlone } from '../../record/inheritance.ts';
import { MOST_HANDED_OVER } from '../../record/thinning-rules.ts';
import { BINDING, DECISION, LASTING, MINOR, ONE_OFF, REMARK } from '../../record/weight.ts';
import { has, onlyUrges, PERSONAL, verdictOf } from '../../record/words/cues.ts';
import { is, type MarkedSentence } from '../../record/words/marks.ts';
import { LIST_ITEM } from '../../record/words/sentences.ts';
import { bytesOf } from '../../text/clip.ts';
import { topicsOf } from '../../text/topics.ts';
import { type Piece, WORTH } from '../fit.ts';
import { hasExactly } from './known.ts';
import { isFromUser } from './origins.ts';
import { type Quoting, quotationOf } from './quoting.ts';
import { fitsSurely } from './request.ts';
import type { Selection } from './selection.ts';

type Message = EntryOf<'user'>;

const MESSAGE_BYTES = 420;
const REMARK_BYTES = 200;
const WISH_BYTES = 320;
const RECENT_MESSAGES = 3;
const ANCHOR_SHARE = 0.2;
/** What the newest message gains in weight over the oldest. */
const RECENCY = 0.1;
/** A message loses 1 in rank for this many characters of what it answers, which must be quoted with it. */
const CONTEXT_COST = 1200;
/** These two bound the work, however long the session. */
const MOST_LOOKED_INTO = 100;
const MOST_MISSES = 8;

/** Words of at least this weight are added, at this worth, while all of them stay within this share of the budget. */
const TIERS = [
  { least: BINDING, share: 0.3, worth: WORTH.rule },
  { least: DECISION, share: 0.2, worth: WORTH.rule },
  { least: LASTING, share: 0.17, worth: WORTH.done },
  { least: BINDING, share: 0.6, worth: WORTH.detail + 3 },
  { least: LASTING, share: 0.45, worth: WORTH.detail + 3 },
  { least: REMARK, share: 0.26, worth: WORTH.excerpt },
];
/** With no summary, nothing else tells what the session has been through. */
const TIERS_ALONE = [
  { least: LASTING, share: 0.4, worth: WORTH.excerpt },
  { least: ONE_OFF, share: 0.3, worth: WORTH.spare },
];

/** Each said once, at its last time. People also stop the agent and send the same message again with more added. */
export function withoutRepeats(messages: Message[]): Message[] {
  const keyOf = ({ text, about }: Message): string => `${text}\n${about}`;
  const last = new Map(messages.map((message) => [keyOf(message), message]));
  return messages.filter((message, index) => {
    const start = message.text.replace(/[.?!]$/, '');
    const next = messages[index + 1]?.text ?? '';
    const isResent = start.length >= 20 && next.startsWith(start) && /^[.,;?!]?(?:\s|$)/.test(next.slice(start.length));
    return last.get(keyOf(message)) === message && !isResent;
  });
}

/** What was agreed to has been done, and the code and the summary say what came of it. */
function isCarriedOut({ situation: { state, summary }, turn }: Quoting, message: Message): boolean {
  const isOld = state.messages.length - turn.length - state.messages.indexOf(message) > RECENT_MESSAGES;
  return (
    isOld || (summary.text !== '' && state.edits.some((edit) => edit.turn === message.turn && edit.at > message.at))
  );
}

/** A host that keeps the prompts does not keep what they answered. */
function lacksAnswer(quoting: Quoting, message: Message): boolean {
  const { situation, kept } = quoting;
  const { summary, keptSince = Number.POSITIVE_INFINITY } = situation;
  const { about, text, weight, form, at } = message;
  if (!about || form === 'refusal' || weight < LASTING || at > keptSince) return false;
  const accepts = verdictOf(text) === 'yes' || onlyUrges(text) || (weight < DECISION && is(message, 'chore'));
  const isWhole = !accepts && form !== 'answer' && topicsOf(text).length > 3;
  if (isWhole && (kept.has(message) || hasExactly(summary, text))) return false;
  const isThin = topicsOf(about).length < (is(message, 'chore') ? 4 : 2);
  if (accepts && form !== 'answer' && (isThin || isCarriedOut(quoting, message))) return false;
  // That a summary names an option does not show which way the user decided.
  const isQuoted = topicsOf(text).length > 0 ? hasExactly(summary, text) : summary.text.includes(`"${text}"`);
  return !(onlyUrges(text) || kept.has(message) || isQuoted) || !summary.retells(about);
}

function lackedOf(quoting: Quoting, message: Message, least: number): Set<MarkedSentence> {
  const { selector, situation, kept } = quoting;
  const isAnswer = lacksAnswer(quoting, message);
  if (kept.has(message) && !isAnswer) return new Set();
  // "Yes, that makes sense" says nothing without what it accepted.
  const onlyAccepts =
    message.about !== undefined &&
    verdictOf(message.text) === 'yes' &&
    topicsOf(message.text).length <= 1 &&
    message.weight < DECISION;
  if (onlyAccepts && !isAnswer) return new Set();
  const wording = selector.wordingOf(message);
  const isLacked = (sentence: MarkedSentence): boolean =>
    sentence.weight >= REMARK
      ? !hasExactly(situation.summary, sentence.text)
      : !situation.summary.retells(sentence.text);
  // A short message is the user's own, and so are the reasons given for a decision. A long one may be a report or a review.
  const isOwn = (message.size <= REMARK_BYTES && !message.text.includes('?')) || least === ONE_OFF;
  const isLong = message.size > WISH_BYTES && is(message, 'english');
  const floor =
    isAnswer && (verdictOf(message.text) === 'no' || LIST_ITEM.test(message.text))
      ? ONE_OFF
      : Math.max(least, isOwn ? 0 : isLong && !has(PERSONAL, message.text) ? DECISION : LASTING);
  const lacked = (kept.has(message) ? [] : wording.written)
    .filter((sentence) => sentence.weight >= floor && isLacked(sentence))
    .sort((a, b) => b.weight - a.weight);
  if (!isAnswer && lacked.length === 0) return new Set();
  // The opening says what the rest is about.
  const opening = wording.written.slice(0, 1);
  // A message that is all rules, such as a team lead's assignment, is worth more room.
  const room = least >= BINDING ? MESSAGE_BYTES * 2 : MESSAGE_BYTES;
  return wording.within(room, isAnswer ? opening : lacked.slice(0, 1), [...lacked, ...opening]);
}

/** The first request says what the session is for, and the last is what a short one such as "commit it" follows. */
function anchorsOf({ turn, kept, situation, selector }: Quoting, earlier: Message[]): [Message, Set<MarkedSentence>][] {
  const isFull = ({ form, text }: Message): boolean => form === 'prompt' && (text.match(/[^\s/-]+/g)?.length ?? 0) >= 6;
  const requests = earlier.filter(isFull);
  const first = earlier.find(({ weight, about }) => weight >= ONE_OFF && !about);
  // A session may open with a short question, on which all the rest follows.
  const question = earlier
    .slice(0, 1)
    .find(({ text, weight }) => weight === MINOR && text.includes('?') && topicsOf(text).length > 1);
  // What the user asked for in place of a call that they stopped is a correction, however it is worded.
  const refusal = earlier
    .slice(-RECENT_MESSAGES)
    .findLast(({ form, weight }) => form === 'refusal' && weight >= ONE_OFF);
  const anchors = [
    first,
    requests[0],
    question,
    refusal && !refusal.text.includes('?') ? refusal : undefined,
    turn.some(isFull) ? undefined : requests.at(-1),
    // In a chain, each session was begun for something, and was handed over in the middle of something.
    earlier.some(isInherited) ? earlier.find((message) => !isInherited(message) && standsAlone(message)) : undefined,
    ...earlier
      .filter(({ handedOver }) => handedOver)
      .slice(-MOST_HANDED_OVER)
      .reverse(),
  ];
  return anchors.flatMap((message) => {
    if (!message || kept.has(message)) return [];
    const wording = selector.wordingOf(message);
    const isKnown = wording.opening.every(({ text }) => hasExactly(situation.summary, text.split(' ', 12).join(' ')));
    return isKnown ? [] : [[message, wording.completed(wording.opening)]];
  });
}

/** Words a selection in the order in which it was said. Each selection repeats most of the last, so lines are remembered. */
function writer(quoting: Quoting, earlier: Message[]): (selection: Selection) => string {
  const lines = new Map<Set<MarkedSentence>, string>();
  const block = (heading: string, messages: Message[], selection: Selection): string[] => {
    const quotations = messages.flatMap((message) => {
      const sentences = selection.get(message);
      if (!sentences) return [];
      const line = lines.get(sentences) ?? quotationOf(quoting, message, selection);
      lines.set(sentences, line);
      return line;
    });
    return quotations.length > 0 ? [[heading, ...quotations].join('\n')] : [];
  };
  const [own, others] = [earlier.filter(isFromUser), earlier.filter((message) => !isFromUser(message))];
  return (selection) =>
    [
      ...block('The user said earlier, in turns that have ended:', own, selection),
      ...block('Earlier requests from others:', others, selection),
    ].join('\n\n');
}

/**
 * One piece, whose forms each hold more than the last. So a rule and the words that lift it come and go together.
 * `sure` is what is certain to be shown of the current turn, which may lift a rule as well, and so has to grow.
 */
export function earlierWords(quoting: Quoting, start: Selection): { pieces: Piece[]; sure: Selection } {
  const { situation, selector, turn } = quoting;
  const earlier = selector.messages.filter((message) => !turn.includes(message));
  const steps: { selection: Selection; worth: number; text: string }[] = [];
  const wanted = new Set<Message>();
  const textOf = writer(quoting, earlier);
  let [selection, spent] = [start, 0];
  const offer = (message: Message, sentences: Set<MarkedSentence>, share: number, worth: number): boolean => {
    const had = selection.get(message);
    if ([...sentences].every((sentence) => had?.has(sentence))) return true;
    wanted.add(message);
    const grown = selector.adding(selection, message, sentences, situation.budget * share - spent);
    const growsTurn = turn.some((added) => grown?.get(added) !== selection.get(added));
    if (!grown || (growsTurn && !(start.size > 0 && fitsSurely(quoting, grown)))) return false;
    const text = textOf(grown);
    [selection, spent] = [grown, bytesOf(text)];
    steps.push({ selection, worth, text });
    return true;
  };

  for (const [message, sentences] of anchorsOf(quoting, earlier)) offer(message, sentences, ANCHOR_SHARE, WORTH.rule);
  const ranked = earlier
    .map((message, index) => ({
      message,
      rank: message.weight + (index / earlier.length) * RECENCY - (message.about?.length ?? 0) / CONTEXT_COST,
    }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST_LOOKED_INTO)
    .map(({ message }) => message);
  const hasSummary = situation.summary.text !== '' || situation.keptPromptBytes > 0;
  for (const { least, share, worth } of hasSummary ? TIERS : [...TIERS, ...TIERS_ALONE]) {
    let misses = 0;
    for (const message of ranked.filter(({ weight }) => weight >= least)) {
      if (spent >= situation.budget * share || misses > MOST_MISSES) break;
      if (!offer(message, lackedOf(quoting, message, least), share, worth)) misses++;
    }
  }
  const forms = steps.map(({ selection: shown, worth, text }) => ({
    text,
    worth,
    leftOut: [...wanted].filter((message) => !shown.has(message)).length,
  }));
  return { pieces: [{ forms, items: wanted.size }], sure: selection };
}
