// Which later messages may lift or change an earlier one. The words cannot be understood, so this errs toward too many.

import { checksumOf } from '../../text/checksum.ts';
import { topicsOf } from '../../text/topics.ts';
import type { EntryOf } from '../entry.ts';
import { DECISION, FILLER, LASTING, MINOR } from '../weight.ts';
import { onlyUrges } from './cues.ts';
import { is } from './marks.ts';

type Message = EntryOf<'user'>;

const MOST_TOPICS = 60;
/** A topic that no more messages than this have is a subject of its own. */
const RARE = 4;
/** In topics. A long message may lift a rule in any one of its sentences. */
const LONG_SENTENCE = 16;
const AFTERTHOUGHT_BYTES = 26;
const CORRECTION_BYTES = 80;
const TURNABOUT_BYTES = 240;
/** How many messages back "actually, …" may reach when it does not name what it takes back. */
const TURNABOUT_REACH = 12;
const PICK_REACH = 3;

/** Short, and no part of the word, which may later turn out to be a secret. */
function keysOf(text: string): string[] {
  return topicsOf(text).map((topic) => (Number(checksumOf(topic).split('-')[1]) % 36 ** 4).toString(36));
}

/** What a message's entry keeps for this purpose. `context` is what the message answers. */
export function topicKeys(written: string, context = ''): string {
  const keys = keysOf(written);
  // An answer that names nothing is about whatever its question names.
  return [...new Set([...keys, ...(keys.length <= 2 ? keysOf(context) : [])])].slice(0, MOST_TOPICS).join(' ');
}

interface Known {
  message: Message;
  place: number;
  keys: string[];
}

export class Reversals {
  private readonly known = new Map<Message, Known>();
  private readonly byKey = new Map<string, Known[]>();
  private readonly turnabouts: Known[] = [];

  constructor(private readonly messages: Message[]) {
    for (const [place, message] of messages.entries()) {
      // A question changes nothing, and neither does a log.
      const keys = message.weight === MINOR ? [] : (message.topics?.split(' ').filter(Boolean) ?? keysOf(message.text));
      const known = { message, place, keys };
      this.known.set(message, known);
      if (message.size <= TURNABOUT_BYTES && is(message, 'turns')) this.turnabouts.push(known);
      for (const key of keys) {
        const group = this.byKey.get(key);
        if (group) group.push(known);
        else this.byKey.set(key, [known]);
      }
    }
  }

  /** The later messages that may change this one, or only these words of it. */
  of(message: Message, words?: string, isLasting = message.weight >= LASTING): Message[] {
    const { place = 0, keys = [] } = this.known.get(message) ?? {};
    const found = this.onSubject(words === undefined ? keys : keysOf(words), place, isLasting);
    const next = this.messages[place + 1];
    if (next && isAfterthought(next, isLasting)) found.push(next);
    if (isPick(message)) found.push(...this.messages.slice(place + 1, place + 1 + PICK_REACH).filter(isPick));
    if (isLasting && is(message, 'holds')) {
      const starts = this.messages.slice(place + 1).filter(startsWork);
      found.push(...starts.slice(0, 1), ...starts.filter(({ text }) => /implement|go ahead/i.test(text)).slice(0, 1));
    }
    return [...new Set(found)].filter(({ text, about }) => text !== message.text || about !== message.about);
  }

  /** Those that may call off something else, such as a plan with these words in its title. */
  against(words: string): Message[] {
    return this.onSubject(keysOf(words), -1, false);
  }

  /** A request that was carried out is changed only by words that say so. A rule may be by any on its subject. */
  private onSubject(keys: string[], place: number, isLasting: boolean): Message[] {
    const shared = new Map<Known, { count: number; rare: boolean }>();
    for (const key of keys) {
      const group = this.byKey.get(key) ?? [];
      for (const known of group) {
        if (known.place <= place) continue;
        const { count = 0, rare = false } = shared.get(known) ?? {};
        shared.set(known, { count: count + 1, rare: rare || group.length <= RARE });
      }
    }
    // One word in common means much between two short messages, and nothing between two long ones.
    const matches = [...shared]
      .map(([known, { count, rare }]) => ({
        ...known,
        rare,
        likeness: count / Math.sqrt(keys.length * Math.min(known.keys.length, LONG_SENTENCE)),
      }))
      .sort((a, b) => a.place - b.place);
    const alike = (least: number, leastIfRare: number): Known[] =>
      matches.filter(({ likeness, rare }) => likeness >= (rare ? leastIfRare : least));
    const turnabouts = this.turnabouts.filter(
      (known) => known.place > place && (shared.has(known) || known.place <= place + (isLasting ? TURNABOUT_REACH : 1)),
    );
    const rulings = (isLasting ? alike(0.3, 0.14) : alike(0.45, 0.35)).filter(({ message }) =>
      is(message, 'rules', 'turns', 'corrects'),
    );
    const others = [
      ...alike(Number.POSITIVE_INFINITY, 0.28),
      ...alike(Number.POSITIVE_INFINITY, 0.19).filter(({ message }) => message.weight >= LASTING),
      ...alike(0.33, 0.33).slice(0, 1),
      ...alike(0.45, 0.45).slice(-1),
    ];
    return [...rulings.slice(-2), ...turnabouts.slice(-3), ...(isLasting ? others : [])].map(({ message }) => message);
  }

  /** The message and all that may change it or those in turn, unless that adds more than `room` to `kept`. */
  chain(message: Message, kept: Set<Message>, room: number): Message[] {
    const chain = new Set(kept.has(message) ? [] : [message]);
    for (const link of chain) {
      if (chain.size > room) return [];
      for (const later of this.of(link)) if (!kept.has(later)) chain.add(later);
    }
    return [...chain];
  }
}

/** Another pick soon after may be from the same list, and need share no word with the first. */
function isPick({ about = '', weight }: Message): boolean {
  return weight >= DECISION && /^(?:\w+ )?[#([]?\w{1,2}[.):\]]/.test(about);
}

function startsWork(message: Message): boolean {
  return is(message, 'startsWork') || (message.about !== undefined && onlyUrges(message.text));
}

/** A few words straight after that say no, or that follow a rule and are no new piece of work. */
function isAfterthought(message: Message, followsRule: boolean): boolean {
  const { size, weight, about, form } = message;
  if (weight === FILLER || weight === MINOR || form === 'answer' || size > CORRECTION_BYTES) return false;
  return is(message, 'corrects') || (followsRule && size <= AFTERTHOUGHT_BYTES && !about && !is(message, 'chore'));
}
