// The latest request, with what it refers to and what the user has added since.

import type { Situation } from '../../progress/situation.ts';
import { requestProgress, requestsSince } from '../../progress/work.ts';
import type { EntryOf } from '../../record/entry.ts';
import { FILLER, LASTING, MINOR } from '../../record/weight.ts';
import type { MarkedSentence } from '../../record/words/marks.ts';
import { bytesOf } from '../../text/clip.ts';
import { type Form, type Piece, piece, WORTH } from '../fit.ts';
import { quoted, quotedWhole, timeOf } from '../notation.ts';
import { pinAllowance } from '../pins.ts';
import { clipToBytes } from './condense.ts';
import { contextOf } from './context.ts';
import { hasExactly } from './known.ts';
import { describeOrigin, fenced } from './origins.ts';
import { type Quoting, quotationOf } from './quoting.ts';
import type { Selection } from './selection.ts';

type Message = EntryOf<'user'>;

/** The share of the budget that the request is sure of. */
const SURE_SHARE = 0.25;
/** What the brief's first and last lines may take, which counts in a small budget. */
const FRAME_BYTES = 480;
/** Up to this size a request is quoted whole, even if the agent still has it. */
const SHORT_BYTES = 280;
const FIRST_BYTES = 520;
const ADDITION_BYTES = 300;
const FULLER = [
  { bytes: 1200, worth: WORTH.detail + 2 },
  { bytes: 2500, worth: WORTH.spare },
];

function progressOf({ state }: Situation): string {
  const progress = requestProgress(state);
  return progress === 'answered' && state.endedSilently && !state.afterRequest ? 'ended with no final reply' : progress;
}

function headingOf(situation: Situation, { at, origin }: Pick<Message, 'at' | 'origin'>): string {
  const details = [timeOf(situation, at), origin && describeOrigin(origin), progressOf(situation)];
  return `Latest request (${details.filter(Boolean).join(', ')}):`;
}

function requestText(quoting: Quoting, selection: Selection): string {
  const { situation, selector, turn } = quoting;
  const [request, ...added] = turn;
  if (!request) return '';
  const context = contextOf(request);
  return [
    headingOf(situation, request),
    fenced(request, selector.textOf(request, selection)) + (context && `\n  (${context})`),
    ...added.filter((message) => selection.has(message)).map((message) => quotationOf(quoting, message, selection)),
  ].join('\n');
}

export function fitsSurely(quoting: Quoting, selection: Selection): boolean {
  const { budget } = quoting.situation;
  const room = Math.min(budget * SURE_SHARE, budget - pinAllowance(budget) - FRAME_BYTES);
  return bytesOf(requestText(quoting, selection)) <= room;
}

/** What the agent lacks of a message in the current turn: rules first, then the end, where people say what they want. */
function lackedOf({ situation: { summary }, selector, kept }: Quoting, message: Message): MarkedSentence[] {
  if (kept.has(message)) return [];
  const wording = selector.wordingOf(message);
  const last = wording.written.at(-1);
  const rankOf = (sentence: MarkedSentence): number =>
    Math.max(LASTING, sentence.weight) + (sentence === last ? 0.3 : 0);
  return wording.written
    .filter(
      (sentence) => !(sentence.weight > LASTING ? hasExactly(summary, sentence.text) : summary.retells(sentence.text)),
    )
    .sort((a, b) => rankOf(b) - rankOf(a));
}

/** The last addition is what the agent was told most recently, so it is named even when the agent has it. */
function additionsOf(quoting: Quoting): Message[] {
  const { turn, kept, situation } = quoting;
  const [last, ...others] = turn.slice(1).reverse();
  const isNeeded = (message: Message): boolean =>
    message.weight > (message.form === 'prompt' ? MINOR : FILLER) &&
    (message.form === 'answer' && !kept.has(message)
      ? !hasExactly(situation.summary, message.text) ||
        !situation.summary.retells(message.about ?? '') ||
        message.size < 12
      : lackedOf(quoting, message).length > 0);
  return last ? [last, ...others.filter(isNeeded).sort((a, b) => b.weight - a.weight)] : [];
}

function grow(quoting: Quoting, from: Selection, bytes: number, fits: (selection: Selection) => boolean): Selection {
  const { selector, turn, situation } = quoting;
  const adding = (selection: Selection, message: Message, room: number): Selection => {
    const wording = selector.wordingOf(message);
    const lacked = room ? lackedOf(quoting, message) : [];
    // A gap saves little in a message that fits whole, and makes the rest harder to follow.
    const rest = bytesOf(message.text) <= Math.min(room, lacked.length > 0 ? room : SHORT_BYTES) ? wording.written : [];
    const sentences = wording.within(
      room,
      [...wording.opening, ...wording.wish, ...(selection.get(message) ?? []), ...rest],
      lacked,
    );
    const grown = selector.adding(selection, message, sentences, situation.budget);
    return grown && fits(grown) ? grown : selection;
  };
  const [request] = turn;
  if (!request) return from;
  const named = adding(from, request, 0);
  if (!named.has(request)) return named;
  const [last, ...others] = additionsOf(quoting);
  const share = (bytes * ADDITION_BYTES) / FIRST_BYTES;
  const begun = adding(last ? adding(named, last, share) : named, request, bytes);
  return others.reduce((selection, message) => adding(selection, message, share), begun);
}

/** What every brief holds of the current turn. Empty if not even the request's opening fits. */
export function sureSelection(quoting: Quoting): Selection {
  return grow(quoting, new Map(), FIRST_BYTES, (selection) => fitsSurely(quoting, selection));
}

/** For a budget that has no room for the opening with all that belongs to it. */
function tersestText({ situation, turn }: Quoting, request: Message): string {
  const text = clipToBytes(request.text.split('\n', 1)[0] ?? '', Math.floor(situation.budget * 0.09));
  const rest = turn.length > 1 ? '\n  (later messages, left out here, may change it)' : '';
  const context = contextOf(request) && '\n  (what it refers to is left out here)';
  return `${headingOf(situation, request)}\n${fenced(request, text)}${rest || context}`;
}

export function requestPieces(quoting: Quoting, sure: Selection): Piece[] {
  const { situation, turn } = quoting;
  const [request] = turn;
  const { plan } = situation.state;
  // A host may open a new session with a plan in place of a prompt.
  if (!request)
    return plan?.approved
      ? [piece(`${headingOf(situation, plan)} to carry out the plan ${quoted(plan.title ?? '', 100)}.`, WORTH.request)]
      : [];
  const isNamed = sure.has(request);
  const forms: Form[] = [
    { text: isNamed ? requestText(quoting, sure) : tersestText(quoting, request), worth: WORTH.request },
  ];
  let selection = sure;
  for (const { bytes, worth } of [{ bytes: FIRST_BYTES, worth: WORTH.open }, ...FULLER]) {
    const most = Math.max(bytes * 1.5, situation.budget * 0.4);
    selection = grow(quoting, selection, bytes, (grown) => bytesOf(requestText(quoting, grown)) <= most);
    if (selection.has(request)) forms.push({ text: requestText(quoting, selection), worth });
  }
  return [{ forms }];
}

/** Until the user has moved on, or has answered after all. */
export function unansweredPieces(situation: Situation): Piece[] {
  const { state } = situation;
  return state.unanswered
    .filter(
      ({ at, question }) =>
        requestsSince(state, at) === 0 &&
        !state.messages.some((message) => message.at > at && message.about === question),
    )
    .map(({ at, question }) =>
      piece(`The agent asked at ${timeOf(situation, at)}, and no answer came: ${quotedWhole(question)}`, WORTH.open),
    );
}
