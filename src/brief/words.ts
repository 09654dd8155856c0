// The user's own words: the latest request, and what was said before it.

import type { Situation } from '../progress/situation.ts';
import { latestTurn, requestProgress } from '../progress/work.ts';
import type { EntryOf } from '../record/entry.ts';
import { FILLER, MINOR } from '../record/weight.ts';
import { openingOf } from '../record/wording.ts';
import { bytesOf, clipStart } from '../text/clip.ts';
import { lastOfEach } from '../text/groups.ts';
import { condense } from './condense.ts';
import { type Form, type Piece, type Section, WORTH } from './fit.ts';
import { quoted, timeOf } from './notation.ts';
import { describeOrigin, fenced, isFromUser } from './origins.ts';

type Message = EntryOf<'user'>;

/** Most standing rules sit in messages shorter than this, which are therefore quoted whole or not at all. */
const SHORT_MESSAGE = 520;
/** The shares of the budget up to which earlier words rank above done work, and above details. */
const FIRST_SHARE = 0.3;
const SECOND_SHARE = 0.6;

/** The messages that the host puts before the agent by itself. */
function keptByHost({ state, keptPromptBytes }: Situation): Set<Message> {
  const kept = new Set<Message>();
  const compaction = state.compactions.at(-1);
  let room = keptPromptBytes;
  if (room === 0) return kept;
  for (const message of state.messages.toReversed()) {
    if (message.form !== 'prompt' && message.form !== 'queued') continue;
    const dropped =
      compaction && message.at < compaction.at && !compaction.keptPrompts?.includes(openingOf(message.text));
    room -= message.size;
    if (!dropped && (room >= 0 || state.justCompacted)) kept.add(message);
  }
  return kept;
}

/** Without the statements that led up to it. */
function questionIn(about: string, length: number): string {
  const sentences = about.split(/(?<=[.!:] | \/ |[。！])/);
  const start = sentences.findIndex((sentence, index) => index >= sentences.length - 3 && /[?？]/.test(sentence));
  return quoted(clipStart(sentences.slice(Math.max(0, start)).join(''), length), length);
}

/** It stands outside the fence, because these are not the user's words. */
function contextOf({ form, about, origin }: Message): string {
  if (origin?.kind === 'goal') return `\n  (${describeOrigin(origin)})`;
  if (!about) return '';
  return form === 'refusal' ? `\n  (refusing ${quoted(about, 70)})` : `\n  (in reply to ${questionIn(about, 110)})`;
}

function requestSection(situation: Situation, kept: Set<Message>): Section {
  const { state, budget } = situation;
  const [request, ...added] = latestTurn(state);
  if (!request) return { pieces: [] };
  const least = Math.min(SHORT_MESSAGE, Math.floor(budget * 0.22));
  const details = [
    timeOf(situation, request.at),
    request.origin && describeOrigin(request.origin),
    requestProgress(state),
  ];
  const heading = `Latest request (${details.filter(Boolean).join(', ')})`;
  const asked = request.about ? `, in reply to ${questionIn(request.about, 200)}` : '';
  const form = (text: string, worth: number, context = asked): Form => ({
    text: `${heading}${context}:\n${fenced(request, text)}`,
    worth,
  });
  const fuller = [
    form(condense(request.text, 1000), WORTH.detail + 2),
    form(condense(request.text, 2500), WORTH.spare),
  ];
  // "2" or "the first" needs the options as well.
  const options =
    request.about && request.size < 16 && !/^y|^ok/i.test(request.text)
      ? [form(request.text, WORTH.detail + 2, `, in reply to ${quoted(request.about, 400)}`)]
      : [];
  const forms = [
    form(condense(request.text, least / 2, least / 2), WORTH.request, ''),
    form(condense(request.text, least, least), WORTH.warning + 1),
    ...(kept.has(request) ? [] : fuller),
    ...options,
  ];
  const later = added.filter((message) => message === added.at(-1) || message.weight > FILLER);
  const worthOf = (index: number): number => Math.max(WORTH.done + 1, WORTH.warning - 5 * (later.length - 1 - index));
  return { pieces: [{ forms }, ...later.map((message, index) => messagePiece(situation, message, worthOf(index)))] };
}

function messagePiece(situation: Situation, message: Message, worth: number): Piece {
  const form = (text: string, value: number): Form => ({
    text: fenced(message, text, timeOf(situation, message.at)) + contextOf(message),
    worth: value,
  });
  if (bytesOf(message.text) <= SHORT_MESSAGE) return { forms: [form(message.text, worth)] };
  const fuller = worth >= WORTH.rule ? WORTH.detail : WORTH.spare - 5;
  return { forms: [form(condense(message.text, 300), worth), form(condense(message.text, 800), fuller)] };
}

function earlierSections(situation: Situation, kept: Set<Message>): Section[] {
  const { state, budget } = situation;
  const turn = latestTurn(state);
  const current = new Set(turn.map(({ text }) => text));
  const earlier = state.messages
    .slice(0, -turn.length)
    .filter((message) => !kept.has(message) && message.weight > FILLER && !current.has(message.text));
  // People stop the agent and send the same message again with more added.
  const whole = earlier.filter(
    ({ text }, index) => !earlier[index + 1]?.text.startsWith(text.slice(0, -2)) || text.length < 20,
  );
  const messages = lastOfEach(whole, ({ text, about }) => `${text.toLowerCase()}\n${about}`);

  // The first real request says what the session is for, and the last what "go on" refers to.
  const requests = messages.filter(({ form, size }) => form === 'prompt' && size >= 24);
  const anchors = new Set([messages[0], requests[0], requests.at(-1), messages.at(-1)]);
  const ranked = messages
    .map((message, index) => ({
      message,
      // An answer is a decision, and what was typed mid-turn is mostly a correction.
      rank:
        message.weight +
        (message.about || message.form !== 'prompt' ? 0.1 : 0) +
        (anchors.has(message) ? 1 : index / messages.length / 8),
    }))
    .sort((a, b) => b.rank - a.rank);
  const pieces = new Map<Message, Piece>();
  let spent = 0;
  for (const { message, rank } of ranked) {
    // Past this point a message could only be counted, so it is not worded.
    if (spent > budget * 1.5) break;
    const tier =
      spent < budget * FIRST_SHARE ? WORTH.rule : spent < budget * SECOND_SHARE ? WORTH.detail : WORTH.spare - 3;
    const minor = !anchors.has(message) && message.weight === MINOR;
    const piece = messagePiece(situation, message, (minor ? WORTH.trifle - 2 : tier) + rank);
    pieces.set(message, piece);
    if (!minor) spent += bytesOf(piece.forms[0]?.text ?? '');
  }
  const piecesOf = (list: Message[]): Piece[] => list.map((message) => pieces.get(message) ?? { forms: [] });
  return [
    { heading: 'The user said earlier, in turns that have ended:', pieces: piecesOf(messages.filter(isFromUser)) },
    { heading: 'Earlier requests from others:', pieces: piecesOf(messages.filter((message) => !isFromUser(message))) },
  ];
}

export function wordSections(situation: Situation): { request: Section; earlier: Section[] } {
  const kept = keptByHost(situation);
  return { request: requestSection(situation, kept), earlier: earlierSections(situation, kept) };
}
