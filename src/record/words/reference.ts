import { bytesOf } from '../../text/clip.ts';
import { topicsOf } from '../../text/topics.ts';
import type { EntryOf } from '../entry.ts';
import type { Exchange } from '../record.ts';
import { DECISION, FILLER, LASTING, MINOR } from '../weight.ts';
import { listed, listsIn, namedIn, pickedFrom, plainLine, proseLines } from './choices.ts';
import {
  CHORE,
  has,
  isEnglish,
  isFiller,
  isQuestion,
  OFFERS_TO_GO_ON,
  OPENS_AS_INQUIRY,
  onlyContinues,
  onlyUrges,
  POINTER,
  RULE,
  SEQUEL,
  THE_LIST,
  verdictOf,
} from './cues.ts';
import type { MarkedSentence } from './marks.ts';
import type { Offer } from './offers.ts';
import { isMostlyCode, listIn, OFFER_LENGTH, offerIn } from './offers.ts';
import { writtenIn } from './sentences.ts';

const SHORT_ANSWER = 60;
const POINTING_LENGTH = 120;
const MOST_CHOICES = 20;
/** This much of an option shows that an offer has it already. */
const NAME_LENGTH = 20;
/** An offer of these is taken up once. Quoted later, the "yes" would read as leave to do it again. */
const ROUTINE_OFFER = /\b(?:commit|push|merge|deploy|publish|release|rebase|re-?run|run)\b[^.?!]*[.?]$/i;

/** What a message refers to, and the least that it weighs for that. */
export interface Reference {
  about?: string;
  after?: string;
  weight: number;
}

export const NONE: Reference = { weight: FILLER };

/** A word or two with no sign of being English may be "do it" or "go on". */
function isCryptic(text: string): boolean {
  return bytesOf(text) <= 15 && !isEnglish(text) && !has(CHORE, text) && !has(RULE, text);
}

/** Its opening clause names next to nothing, and points at something instead. */
function pointsBack(opening: string, mostTopics: number): boolean {
  const [clause = ''] = opening.replace(/^\W*\w{1,4}[,.!] /, '').split(/[,;:] /, 1);
  // With a colon, "this" points at what follows.
  return has(POINTER, clause) && topicsOf(clause).length <= mostTopics && !opening.includes(`${clause}:`);
}

/** The reply gives an item's name, such as "Step 2", to something else. So the list of that item is out of date. */
function isRedefined(item: string, reply: string): boolean {
  const name = /^\p{L}+ [\w.]{1,5}:/u.exec(item)?.[0];
  const lines = name
    ? proseLines(reply)
        .map(plainLine)
        .filter((line) => line.startsWith(name))
    : [];
  return lines.length > 0 && !lines.some((line) => line.startsWith(item.slice(0, NAME_LENGTH)));
}

/** The agent's last reply is searched first. A list that the user has been picking from outlasts the replies between. */
function picksIn(text: string, reply: string, exchange: Exchange): string {
  const lists = listsIn(reply);
  const { picking } = exchange;
  const choices = exchange.choices?.some(({ text: item }) => isRedefined(item, reply)) ? [] : (exchange.choices ?? []);
  const kind = choices.length > 0 ? offerIn(reply, 'standsAlone')?.kind : undefined;
  // A new question has options of its own, even if they were not recognised.
  const asksAnew = kind === 'question' && lists.length === 0 && listIn(reply) !== undefined;
  const earlier = !asksAnew && (picking || namedIn(text, choices).length > 0) ? [choices] : [];
  // The numbers in a report of work done are seldom what "now 2" means.
  const isReport = picking && kind === 'statement';
  const [first, second] = isReport ? [earlier, lists] : [lists, earlier];
  const found = pickedFrom(first, text) ?? pickedFrom(second, text);
  const kept = found?.list ?? lists.at(-1);
  if (kept) Object.assign(exchange, { choices: kept.slice(0, MOST_CHOICES), picking: found !== undefined });
  const own = new Set(topicsOf(text));
  // The user may have spelt the item out.
  const unsaid = found?.picked.filter((choice) => topicsOf(choice.text).some((topic) => !own.has(topic))) ?? [];
  return listed(
    unsaid.map((choice) => choice.text),
    OFFER_LENGTH,
  );
}

/** "I recommend option A" says nothing without option A. */
function withNamedOptions(offer: string, reply: string): string {
  const named =
    listsIn(reply)
      .map((list) => [...new Set(namedIn(offer, list))])
      .findLast(({ length }) => length > 0) ?? [];
  const unsaid = named.map(({ text }) => text).filter((text) => !offer.includes(text.slice(0, NAME_LENGTH)));
  // The option says more than the list of reasons for it.
  const withoutReasons = offer.replace(/ because: .* \/ (?=[^/]*\?$)/, ' … ');
  return unsaid.length > 0 ? `${listed(unsaid, OFFER_LENGTH / 2)} … ${withoutReasons}` : offer;
}

function weightOfAnswer(text: string, about: string): number {
  if (verdictOf(text) === 'no') return DECISION;
  // Words that say something themselves have their own weight.
  if (!verdictOf(text) && !has(POINTER, text) && (topicsOf(text).length > 2 || has(CHORE, text))) return FILLER;
  if (!isFiller(text)) return ROUTINE_OFFER.test(about) && verdictOf(text) ? FILLER : LASTING;
  return onlyUrges(text) && !onlyContinues(text) && !ROUTINE_OFFER.test(about) && !OFFERS_TO_GO_ON.test(about)
    ? LASTING
    : FILLER;
}

/** What a message's opening sentence shows of how it follows on from the agent's reply. */
interface Shape {
  text: string;
  opening: string;
  asks: boolean;
  verdict?: 'yes' | 'no';
  /** It names next to nothing of its own. */
  isThin: boolean;
  points: boolean;
  /** The user's previous request. */
  after?: string;
  /** The same, if it was a question: "it" may then be what they had asked about, and not what the agent said last. */
  asked?: string;
}

function shapeOf(text: string, first: MarkedSentence, after: string | undefined): Shape {
  const opening = first.text.trim();
  const asks = isQuestion(opening) || first.weight === MINOR;
  const verdict = asks ? undefined : verdictOf(opening);
  const points =
    !isFiller(text) && (verdict ? opening : text).length <= POINTING_LENGTH && pointsBack(opening, verdict ? 3 : 2);
  const followsQuestion = after !== undefined && (isQuestion(after) || has(OPENS_AS_INQUIRY, after));
  const asked = points && !verdict && followsQuestion ? after : undefined;
  return { text, opening, asks, verdict, isThin: topicsOf(opening).length <= 2, points, after, asked };
}

function afterStatement({ text, opening, asks, verdict, points, after, asked }: Shape, about: string): Reference {
  if (verdict === 'no')
    // "No emojis in commits" is a rule, and no answer.
    return topicsOf(opening).length > (points || /^\S+[,.!]/.test(opening) ? 4 : 1)
      ? { after: points ? after : undefined, weight: FILLER }
      : { about, weight: DECISION };
  if (onlyUrges(text))
    return has(POINTER, text) ? { about, weight: LASTING } : { about: verdict && about, weight: FILLER };
  if (isCryptic(text)) return { about, after, weight: FILLER };
  return points && !asks ? { about, after: asked, weight: FILLER } : NONE;
}

function afterOffer(
  { text, opening, asks, verdict, isThin, points, asked }: Shape,
  { text: about, kind }: Offer,
): Reference {
  // "OK" also opens a sentence on something new.
  const decides = verdict !== undefined && (isThin || !/^\W*(?:ok|okay|alright|right)\b/i.test(opening));
  const isShortAnswer = text.length < SHORT_ANSWER && !asks && kind === 'question';
  if (!(onlyUrges(text) || isCryptic(text) || points || decides || isShortAnswer)) return NONE;
  return { about, after: kind === 'offer' ? asked : undefined, weight: asks ? MINOR : weightOfAnswer(text, about) };
}

/** `reply` is the agent's last. Keeps the list that the user is picking from in `exchange`. */
export function referenceOf(
  { text, form }: Pick<EntryOf<'user'>, 'text' | 'form'>,
  sentences: MarkedSentence[],
  exchange: Exchange,
  reply: string,
): Reference {
  const [first] = sentences;
  if (!first || first.pasted || text.startsWith('/')) return NONE;
  const shape = shapeOf(text, first, exchange.request);
  const { opening, asks, verdict, isThin, points, after } = shape;
  const picks = picksIn(writtenIn(sentences), reply, exchange);
  if (picks) return { about: picks, weight: asks ? MINOR : isFiller(text) ? FILLER : DECISION };
  const list = !asks && has(THE_LIST, opening) && !opening.endsWith(':') && listIn(reply);
  if (list) return { about: list, weight: FILLER };
  if (has(SEQUEL, opening) && topicsOf(opening).length <= 3 && !onlyUrges(text)) return { after, weight: FILLER };
  if (!verdict && !points && text.length >= SHORT_ANSWER) return NONE;

  const offer = offerIn(reply, verdict || onlyUrges(text) ? 'verdict' : isThin || points ? 'choice' : 'standsAlone');
  // What is typed while the agent works was seldom written with its last words in view.
  const isUnseen = form === 'queued' && offer?.kind !== 'question';
  if (!offer || isUnseen || (offer.kind === 'statement' && topicsOf(offer.text).length < 2))
    return points || (verdict === 'no' && topicsOf(text).length < 2) || (isCryptic(text) && !isFiller(text))
      ? { after, weight: FILLER }
      : NONE;
  // The few words round a block of code are asides, and the block cannot be quoted.
  if (offer.kind === 'statement') return isMostlyCode(reply) ? NONE : afterStatement(shape, offer.text);
  return afterOffer(shape, { ...offer, text: withNamedOptions(offer.text, reply) });
}
