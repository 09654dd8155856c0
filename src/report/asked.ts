// Of all that the user said, what tells a reviewer why the work is as it is.

import type { Wording } from '../brief/words/condense.ts';
import { withoutRepeats } from '../brief/words/earlier.ts';
import { describeOrigin } from '../brief/words/origins.ts';
import { type Selection, Selector } from '../brief/words/selection.ts';
import type { EntryOf } from '../record/entry.ts';
import type { UserWordForm } from '../record/events.ts';
import type { SessionState } from '../record/session-state.ts';
import { DECISION, FILLER, LASTING, MINOR, ONE_OFF } from '../record/weight.ts';
import {
  has,
  isFiller,
  isQuestion,
  OFFERS_TO_GO_ON,
  OPENS_AS_ORDER,
  onlyContinues,
  onlyUrges,
  PERSONAL,
} from '../record/words/cues.ts';
import { is, type MarkedSentence } from '../record/words/marks.ts';
import { Passage } from '../text/passage.ts';
import { topicsOf } from '../text/topics.ts';

type Message = EntryOf<'user'>;

export interface Asked {
  at: number;
  /** `assent` is a bare yes to `about`. A `plan` has its title as `text`, and its parts as `about`. */
  form: UserWordForm | 'assent' | 'plan';
  /** Whole sentences, with a mark where some were left out. */
  text: string;
  /** The question that the words answer, or the call that they refuse. */
  about?: string;
  /** The earlier request that they carry on from. */
  after?: string;
  /** Who asked, if not the user in a message. */
  origin?: string;
  /** The issue that the words name. */
  issue?: string;
}

const MOST_MESSAGES = 12;
const SURE_RANK = 100;
const FIRST_BYTES = 700;
const MESSAGE_BYTES = 360;
/** A message with this share of another's subjects says the same again. */
const SAME_SHARE = 0.8;
const FEW_TOPICS = 3;
/** With these words gone, nothing is left of a request that only sends the work on its way. */
const DELIVERY =
  /\b(?:can|could|would|a|an|to|up|for|in|as|of|also|first|have|far|me|my|our|your|everything|new|draft|open|create|make|raise|update|get|stage|(?:re)?run|tests?|lint|git|branch|remote|origin|pr|pull request|description)\b/gi;
/** A request to look at something or to run the work's errands. If no edit follows, the other sections have its result. */
const ERRAND =
  /^\W*(?:(?:ok(?:ay)?|yes|cool|also|and|now|then|so|please|let['’]?s|(?:can|could|would) (?:you|we))\W+)*(?:review|look|check|explain|show|tell|list|read|give|summari[sz]e|compare|verify|run|commit|push|pull|rebase|stash)\b/i;
/** A heading, a row or a bold item, as documents have them and typed messages seldom do. */
const DOCUMENT_LINE = /^\s*(?:#+ |\||(?:[-*] |\d+\. )?\*\*)/;

/** When files were changed. The record of a long session has lost its older edits, but not its files. */
function editTimes({ edits, files }: SessionState): number[] {
  const ofFiles = [...files.values()].flatMap(({ changedAt, firstChangedAt }) => [changedAt, firstChangedAt]);
  return [...new Set([...edits.map(({ at }) => at), ...ofFiles])].filter((at) => at !== undefined);
}

/** How many edits came after each message and before the next request. "Continue" leaves them with the one before. */
function editsAfter(state: SessionState): Map<Message, number> {
  const times = editTimes(state);
  const edits = new Map<Message, number>();
  let until = Number.POSITIVE_INFINITY;
  for (const message of state.messages.toReversed()) {
    edits.set(message, times.filter((at) => at >= message.at && at < until).length);
    if (message.form === 'prompt' && !onlyGoesOn(message)) until = message.at;
  }
  return edits;
}

function onlyGoesOn({ text, about, weight, resumes }: Message): boolean {
  if (resumes) return true;
  return onlyUrges(text) && (!about || OFFERS_TO_GO_ON.test(about) || (weight === FILLER && onlyContinues(text)));
}

/** People stop the agent, mend their message and send it again. */
function isReworded(message: Message, next: Message | undefined): boolean {
  if (!next || next.form === 'answer') return false;
  const [topics, later] = [topicsOf(message.text), new Set(topicsOf(next.text))];
  return topics.length > FEW_TOPICS && topics.filter((topic) => later.has(topic)).length >= topics.length * SAME_SHARE;
}

/** Talk that asked for nothing that shows in the work: a nudge, a routine step, or a question that got only an answer. */
function isChatter(message: Message, { written }: Wording, edits: number): boolean {
  const { form, text, about, weight } = message;
  const decides = about !== undefined && weight >= DECISION;
  if (onlyGoesOn(message)) return true;
  if (form === 'answer') return weight === FILLER;
  if (onlyUrges(text)) return edits === 0;
  if (isFiller(text.replace(DELIVERY, '').replace(/\s+/g, ' ')) && !decides) return true;
  // "It's loaded" means nothing away from its moment.
  if (
    !about &&
    is(message, 'english') &&
    topicsOf(text).length <= 1 &&
    weight < LASTING &&
    !is(message, 'chore', 'asks')
  )
    return true;
  if (edits > 0) return weight < ONE_OFF && form !== 'prompt';
  if (ERRAND.test(text)) return !written.slice(1).some((sentence) => isRule(sentence) && !is(sentence, 'holds'));
  const asksForWork = (sentence: MarkedSentence): boolean =>
    sentence.weight >= ONE_OFF && is(sentence, 'chore', 'asks');
  const wishes = ({ text: words, weight: own }: MarkedSentence): boolean => own >= LASTING && !isQuestion(words);
  return !decides && !written.some((sentence) => asksForWork(sentence) || wishes(sentence));
}

function isRule({ weight }: MarkedSentence): boolean {
  return weight >= DECISION;
}

function sentencesToQuote(message: Message, wording: Wording, bytes: number): Set<MarkedSentence> {
  const telling = wording.written.filter(({ weight }) => weight > FILLER);
  // Most of a long message is a report or a review that was pasted in, whose sentences are nobody's wish.
  const isLong = message.size > bytes * 3;
  const own = isLong
    ? telling.filter(({ text }) => !DOCUMENT_LINE.test(text) && (has(PERSONAL, text) || has(OPENS_AS_ORDER, text)))
    : telling;
  const start = [...wording.opening, ...wording.wish];
  const written = start.filter(({ pasted }) => !pasted);
  const wanted = [...own.filter(isRule), ...wording.upshot.filter((last) => own.includes(last)), ...own];
  return wording.within(bytes, written.length ? written : start, wanted);
}

function issueIn({ issues }: SessionState, text: string): string | undefined {
  const words = new Passage(text);
  return issues.findLast(({ id }) =>
    (id.includes('-') ? [id] : [`#${id}`, `issues/${id}`, `issue ${id}`]).some((name) => words.names(name)),
  )?.title;
}

/** In the order in which it was said. `leftOut` counts the requests for which there was no room, and no chatter. */
export function askedIn(state: SessionState): { asked: Asked[]; leftOut: number } {
  const edits = editsAfter(state);
  const editsOf = (message: Message): number => edits.get(message) ?? 0;
  const messages = withoutRepeats(state.messages).filter(
    (message, index, all) => editsOf(message) > 0 || !isReworded(message, all[index + 1]),
  );
  const selector = new Selector(messages);
  const requests = messages.filter((message) => !isChatter(message, selector.wordingOf(message), editsOf(message)));
  // A session may open with a question or an errand, on which all the rest follows.
  const opening = messages.find(({ weight }) => weight >= MINOR);
  const setsOff = opening && !(state.plan && state.plan.at < opening.at) && !requests.includes(opening);
  const wanted = setsOff ? [opening, ...requests] : requests;
  const rankOf = (message: Message): number => {
    const { form, weight } = message;
    if (message === wanted[0] || message === wanted.at(-1)) return SURE_RANK;
    if (form === 'answer') return weight;
    // Words that no edit followed are more often about the agent's ways than about the change.
    return editsOf(message) ? weight + (form === 'prompt' ? Math.log10(1 + editsOf(message)) : 0) : weight / 2;
  };

  // The selector adds the later words that lift or change what is quoted.
  let selection: Selection = new Map();
  for (const message of wanted.toSorted((a, b) => rankOf(b) - rankOf(a))) {
    if (selection.size >= MOST_MESSAGES && rankOf(message) < SURE_RANK) break;
    const sentences = sentencesToQuote(
      message,
      selector.wordingOf(message),
      message === wanted[0] ? FIRST_BYTES : MESSAGE_BYTES,
    );
    selection = selector.adding(selection, message, sentences, Number.POSITIVE_INFINITY) ?? selection;
  }

  const asked = messages
    .filter((message) => selection.has(message))
    .map((message): Asked => {
      const { at, form, about, after, origin } = message;
      const text = selector.textOf(message, selection);
      return {
        at,
        form: about && form === 'prompt' && onlyUrges(text) ? 'assent' : form,
        text,
        about,
        after: topicsOf(text).length <= FEW_TOPICS ? after : undefined,
        origin: origin && describeOrigin(origin),
        issue: issueIn(state, text),
      };
    });
  const { plan } = state;
  if (plan?.approved && plan.title)
    asked.push({ at: plan.at, form: 'plan', text: plan.title.replace(/^Plan: /, ''), about: plan.outline });
  return {
    asked: asked.sort((a, b) => a.at - b.at),
    leftOut: wanted.filter((message) => !selection.has(message)).length,
  };
}
