// The sentences that a brief quotes. None comes without the later words that may lift or change it.

import type { EntryOf } from '../../record/entry.ts';
import { DECISION, LASTING, MINOR } from '../../record/weight.ts';
import { is, type MarkedSentence } from '../../record/words/marks.ts';
import { Reversals } from '../../record/words/reversals.ts';
import { bytesOf } from '../../text/clip.ts';
import { topicsOf } from '../../text/topics.ts';
import { Wording } from './condense.ts';

type Message = EntryOf<'user'>;

export type Selection = ReadonlyMap<Message, Set<MarkedSentence>>;

const CHANGE_BYTES = 300;

export class Selector {
  private readonly wordings = new Map<Message, Wording>();
  private reversals?: Reversals;

  constructor(readonly messages: Message[]) {}

  wordingOf(message: Message): Wording {
    const wording = this.wordings.get(message) ?? new Wording(message);
    this.wordings.set(message, wording);
    return wording;
  }

  textOf(message: Message, selection: Selection): string {
    return this.wordingOf(message).textOf(selection.get(message) ?? new Set());
  }

  /** `selection` with these sentences and all that may change them. Undefined if that would add more than `room` bytes. */
  adding(
    selection: Selection,
    message: Message,
    sentences: Iterable<MarkedSentence>,
    room: number,
  ): Selection | undefined {
    const grown = new Map(selection);
    const waiting: [Message, MarkedSentence[]][] = [[message, [...sentences]]];
    let left = room;
    for (const [next, wanted] of waiting) {
      const had = grown.get(next) ?? new Set();
      const added = wanted.filter((sentence) => !had.has(sentence));
      if (added.length === 0) continue;
      grown.set(next, new Set([...had, ...added]));
      left -= bytesOf(this.wordingOf(next).textOf(new Set(added))) + (had.size ? 0 : bytesOf(next.about ?? ''));
      if (left < 0) return undefined;
      for (const [later, words] of this.changesTo(next, added, next === message))
        waiting.push([later, [...this.bearingOn(words, later)]]);
    }
    return grown;
  }

  /** Words that are there only because they may change others must be a rule themselves to be followed further. */
  private changesTo(
    message: Message,
    sentences: MarkedSentence[],
    isWanted: boolean,
  ): [later: Message, words: string][] {
    if (message === this.messages.at(-1)) return [];
    this.reversals ??= new Reversals(this.messages);
    const { reversals } = this;
    const wording = this.wordingOf(message);
    const context = message.about ?? message.after;
    return sentences.flatMap((sentence) => {
      if (sentence.pasted) return [];
      const leans = context !== undefined && sentence === wording.sentences[0] && topicsOf(sentence.text).length <= 2;
      const words = leans ? `${sentence.text} ${context}` : sentence.text;
      const weight = leans ? message.weight : sentence.weight;
      const isLasting = weight >= (isWanted ? LASTING : DECISION);
      return reversals.of(message, words, isLasting).map((later): [Message, string] => [later, words]);
    });
  }

  /** Of a long message, the sentences that touch the same subject, or else those that take something back. */
  private bearingOn(words: string, later: Message): Set<MarkedSentence> {
    const wording = this.wordingOf(later);
    const topics = new Set(topicsOf(words));
    const scored = wording.written
      .filter((sentence) => sentence.weight !== MINOR)
      .map((sentence) => {
        const shared = topicsOf(sentence.text).filter((topic) => topics.has(topic)).length;
        const turns = is(sentence, 'turns', 'corrects');
        return { sentence, score: shared * (is(sentence, 'rules') ? 2 : 1) + (turns ? 1.5 : 0) };
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ sentence }) => sentence);
    const start = scored.length > 0 ? scored.slice(0, 1) : wording.opening;
    return wording.within(CHANGE_BYTES, [...start, ...wording.upshot], scored);
  }
}
