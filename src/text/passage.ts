// Whether a text mentions something. A summary and a brief are judged by the same rules.

import { plainWords } from './phrases.ts';
import { topicsOf } from './topics.ts';

/** Counted in characters, since many languages put no spaces between words. About three English words. */
const PIECE_LENGTH = 16;
/** This many pieces of a long text make a real quotation, however much of it is left out. */
const ENOUGH_PIECES = 6;
const MOST_TOPICS = 24;
const NEARBY = 100;
const MOST_STEMS = 0.75;
const IDENTIFIER = /\w*(?:[a-z][A-Z]|_|[A-Za-z]\d)\w*/g;
const NAME_CHARACTER = /[\p{L}\p{N}_-]/u;

export class Passage {
  private readonly words: string;

  constructor(readonly text: string) {
    this.words = ` ${plainWords(text)} `;
  }

  /** These words in this order, whatever their case and punctuation. */
  says(phrase: string): boolean {
    const words = plainWords(phrase);
    return words !== '' && this.words.includes(` ${words} `);
  }

  /** Half of the wording, or a good stretch of a long one. */
  quotes(wording: string): boolean {
    const words = plainWords(wording);
    const total = Math.floor(words.length / PIECE_LENGTH);
    if (total < 2) return words !== '' && this.words.includes(words);
    const pieces = Array.from({ length: total }, (_, index) =>
      words.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH),
    );
    const found = new Set(pieces.filter((piece) => this.words.includes(piece))).size;
    return found >= Math.min(ENOUGH_PIECES, Math.max(2, new Set(pieces).size / 2));
  }

  /** In these words or in others: most of their stems stand within a few lines of each other. */
  retells(words: string): boolean {
    const stems = topicsOf(words).slice(0, MOST_TOPICS);
    if (stems.length < 2) return this.says(words);
    // Identifiers that begin alike have one stem.
    if (words.match(IDENTIFIER)?.some((name) => !this.text.includes(name))) return false;
    const needed = stems.length * MOST_STEMS;
    const present = stems.filter((stem) => this.words.includes(stem));
    const step = NEARBY + stems.length * 5;
    for (let at = 0; present.length >= needed && at < this.words.length; at += step) {
      const near = this.words.slice(at, at + step * 2);
      if (present.filter((stem) => near.includes(stem)).length >= needed) return true;
    }
    return false;
  }

  /** Exactly this name, and not as a part of a longer one. */
  names(name: string): boolean {
    const { text } = this;
    for (let at = text.indexOf(name); name && at >= 0; at = text.indexOf(name, at + 1)) {
      const before = NAME_CHARACTER.test(name.charAt(0)) ? text.charAt(at - 1) : '';
      const after = text
        .slice(at + name.length, at + name.length + 2)
        .replace(/^\./, '')
        .charAt(0);
      if (before !== '.' && !NAME_CHARACTER.test(before + after)) return true;
    }
    return false;
  }

  /** A commit's hash, abbreviated to any usual length. */
  cites(hash: string): boolean {
    return this.words.includes(` ${hash.slice(0, 7)}`);
  }
}
