// Makes the entry of a user's message.
import type { Redact } from '../../secrets/redact.ts';
import { bytesOf } from '../../text/clip.ts';
import { oneLine } from '../../text/printable.ts';
import { topicsOf } from '../../text/topics.ts';
import type { EntryOf, Stamp } from '../entry.ts';
import type { SessionEvent } from '../events.ts';
import type { Exchange } from '../record.ts';
import { DECISION, FILLER, isReport, MINOR, weightOf } from '../weight.ts';
import { keptLine, keptMessage, keptQuestion, keptReplyEnd } from '../wording.ts';
import { openingSentences } from './choices.ts';
import { isFiller, onlySteers, verdictOf } from './cues.ts';
import { newlyMarked } from './marks.ts';
import { NONE, type Reference, referenceOf } from './reference.ts';
import { topicKeys } from './reversals.ts';
import { sentencesOf, writtenIn } from './sentences.ts';

const REQUEST_LENGTH = 160;

/** Keeps `exchange` up to date on the way. */
export function messageEntry(
  event: Extract<SessionEvent, { kind: 'user' }>,
  exchange: Exchange,
  stamp: Stamp,
  redact: Redact,
): EntryOf<'user'> | undefined {
  const { form, origin } = event;
  const text = keptMessage(event.text, redact);
  const given = event.about && keptQuestion(event.about, redact);
  if (!text) return undefined;
  const reply = given || origin ? '' : keptReplyEnd(exchange.reply ?? '', redact);
  const sentences = newlyMarked(sentencesOf(text), reply);
  const steers = !!given && onlySteers(text, given);
  const reference: Reference = given
    ? { about: given, weight: form === 'answer' && !steers ? DECISION : FILLER }
    : origin
      ? NONE
      : referenceOf({ text, form }, sentences, exchange, reply);
  const { about, after } = reference;
  const own = isFiller(text) || steers ? FILLER : Math.max(MINOR, ...sentences.map(({ weight }) => weight));
  // Neither a question nor a report lifts a rule.
  const written = sentences.filter(({ pasted }) => !pasted);
  const stated = isReport(written) ? [] : written.filter(({ weight }) => weight !== MINOR);
  // A bare "no" is worth only as much as is known of what it turned down.
  const isLost = !about && !after && verdictOf(text) !== undefined && topicsOf(text).length === 0;
  const strongest = Math.max(reference.weight, isLost ? Math.min(own, MINOR) : own);
  exchange.reply = undefined;
  exchange.hasReplied = false;
  if (!given && own > FILLER && !after && topicsOf(text).length > 0)
    exchange.request = openingSentences(oneLine(writtenIn(written.slice(0, 3))), REQUEST_LENGTH) || undefined;
  return {
    kind: 'user',
    ...stamp,
    form,
    text,
    size: bytesOf(event.text),
    weight: weightOf(text, strongest),
    about,
    after,
    topics: topicKeys(writtenIn(stated), about ?? after),
    marks: sentences.map(({ marks }) => marks).join(' '),
    origin: origin && { kind: origin.kind, name: origin.name && keptLine(origin.name, redact) },
  };
}
