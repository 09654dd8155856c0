// Shortens a message by leaving out whole sentences, so that no rule is cut or reworded.

import type { EntryOf } from '../../record/entry.ts';
import { LASTING } from '../../record/weight.ts';
import { is, type MarkedSentence, marked } from '../../record/words/marks.ts';
import { GAP, LIST_ITEM, sentencesOf } from '../../record/words/sentences.ts';
import { bytesOf, clip } from '../../text/clip.ts';
import { topicsOf } from '../../text/topics.ts';

/** A message of this size is quoted whole or not at all, unless some of it was pasted. */
const SHORT_MESSAGE = 200;
/** These two bound the work on a message of very many sentences. */
const MOST_TURNS = 5;
const MOST_TRIED = 60;
const PASTED_BYTES = 160;
const SENTENCE_BYTES = 600;

export function clipToBytes(text: string, bytes: number): string {
  return bytesOf(text) <= bytes
    ? text
    : clipToBytes(clip(text, Math.floor((text.length * bytes) / bytesOf(text))), bytes);
}

function wordingOf({ text, pasted }: MarkedSentence): string {
  return clipToBytes(text, pasted ? PASTED_BYTES : SENTENCE_BYTES);
}

/** A message's sentences, of which some can be chosen. */
export class Wording {
  readonly sentences: MarkedSentence[];
  readonly written: MarkedSentence[];
  private readonly turning: MarkedSentence[];
  private readonly isShort: boolean;

  constructor({ text, marks }: EntryOf<'user'>) {
    this.sentences = marked(sentencesOf(text), marks);
    this.written = this.sentences.filter(({ pasted }) => !pasted);
    this.turning = this.written.filter((sentence) => is(sentence, 'turns', 'corrects')).slice(-MOST_TURNS);
    this.isShort = bytesOf(text) <= SHORT_MESSAGE;
  }

  /** The first sentences, up to some ten words. */
  get opening(): MarkedSentence[] {
    let words = 0;
    return this.sentences.filter(({ text, pasted }, index) => {
      const isWanted = words < 10 && (index === 0 || words < 6 || !(pasted || LIST_ITEM.test(text)));
      words +=
        isWanted && !(/:\s*$/.test(text) && text.split(' ').length > 4)
          ? Math.max(text.trim().split(' ').length, bytesOf(text) / 12)
          : 10;
      return isWanted;
    });
  }

  /** Where the opening only sets the scene or is pasted, the last short sentence that asks for something. */
  get wish(): MarkedSentence[] {
    const asks = (sentence: MarkedSentence): boolean => is(sentence, 'asks');
    if (this.opening.some(asks)) return [];
    return this.written.filter((sentence) => bytesOf(sentence.text) <= SHORT_MESSAGE && asks(sentence)).slice(-1);
  }

  /** People weigh things up first, and say last what they have settled on. */
  get upshot(): MarkedSentence[] {
    return this.written.slice(-1).filter(({ weight }) => weight >= LASTING);
  }

  /** These sentences, and those without which they would be misread. */
  completed(wanted: Iterable<MarkedSentence>): Set<MarkedSentence> {
    const { sentences, written, turning } = this;
    const chosen = new Set(wanted);
    if (chosen.size > 0 && this.isShort) for (const sentence of written) chosen.add(sentence);
    for (const sentence of chosen) {
      if (sentence.pasted) continue;
      const index = sentences.indexOf(sentence);
      const [previous, next] = [sentences[index - 1], sentences[index + 1]];
      const needed = [
        sentences.find((other) => other === sentence.under),
        is(sentence, 'leans') && previous?.pasted === false && previous,
        next?.line === sentence.line && /^(?:but|except|unless)\b/i.test(next.text) && next,
        ...turning.filter(
          (later) =>
            sentence.weight >= LASTING &&
            sentences.indexOf(later) > index &&
            (later === next || shareTopic(later, sentence)),
        ),
      ];
      for (const other of needed) if (other) chosen.add(other);
    }
    return chosen;
  }

  /** `start`, and then as many of `wanted` as fit in `bytes`. */
  within(bytes: number, start: Iterable<MarkedSentence>, wanted: MarkedSentence[]): Set<MarkedSentence> {
    let chosen = this.completed(start);
    let size = sizeOf(chosen);
    for (const sentence of wanted.slice(0, MOST_TRIED)) {
      if (chosen.has(sentence) || size + bytesOf(sentence.text) > bytes) continue;
      const more = new Set([...chosen, ...this.completed([sentence])]);
      if (sizeOf(more) <= bytes) [chosen, size] = [more, sizeOf(more)];
    }
    return chosen;
  }

  /** With a mark wherever something was left out. */
  textOf(chosen: Set<MarkedSentence>): string {
    let text = '';
    for (const [index, sentence] of this.sentences.entries()) {
      const previous = this.sentences[index - 1];
      const isNewLine = previous && previous.line !== sentence.line && (chosen.has(previous) || text !== `${GAP} `);
      if (chosen.has(sentence)) text += `${isNewLine ? '\n' : ''}${wordingOf(sentence)}`;
      else if (!previous || chosen.has(previous)) text = `${text.trimEnd()} ${GAP} `.trimStart();
    }
    return text.trimEnd();
  }
}

function shareTopic(one: MarkedSentence, other: MarkedSentence): boolean {
  return topicsOf(one.text).some((topic) => other.text.toLowerCase().includes(topic));
}

function sizeOf(sentences: Set<MarkedSentence>): number {
  return [...sentences].reduce((sum, sentence) => sum + bytesOf(wordingOf(sentence)) + 2, 0);
}
