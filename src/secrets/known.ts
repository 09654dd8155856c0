// Recognises a secret that was seen before, from its length and 24 bits of a salted hash. That is too little to work a
// value out from: only a guess can be tested against it, and one wrong guess in 16 million passes as well.

import { blankOut, type Span } from './spans.ts';
import { isDistinctive } from './values.ts';

const MOST_SECRETS = 256;
const HASH_RANGE = 2 ** 24;

function isWordCode(code: number): boolean {
  return (code >= 48 && code <= 57) || (code >= 65 && code <= 90) || (code >= 97 && code <= 122);
}

/** A value may also be joined to an option's letter (`-p`), an escape (`\n`) or an encoded sign (`%3A`). */
function startsWord(text: string, at: number): boolean {
  return !isWordCode(text.charCodeAt(at - 1)) || text[at - 2] === '-' || text[at - 2] === '\\' || text[at - 3] === '%';
}

function digestOf(length: number, hash: number): number {
  return length * HASH_RANGE + (Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> 8);
}

/** A value as it was given, and as a URL or JSON would spell it. */
function spellingsOf(value: string): string[] {
  const decoded = value.replace(/%([2-7][\dA-F])/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  return [value, decoded, encodeURIComponent(decoded.toWellFormed()), JSON.stringify(value).slice(1, -1)];
}

export class KnownSecrets {
  /** Goes up with each secret that was not known before. */
  additions = 0;
  /** Oldest first. */
  private readonly all = new Set<number>();
  /** For each length, the factor that takes a prefix's hash past that many characters. */
  private readonly shifts = new Map<number, number>();
  private readonly factor: number;
  private shortest = Number.POSITIVE_INFINITY;

  constructor(salt: string) {
    this.factor = [...salt].reduce((hash, char) => Math.imul(hash ^ char.charCodeAt(0), 0x01000193), 0x811c9dc5) | 3;
  }

  /** What may be stored. */
  get digests(): number[] {
    return [...this.all];
  }

  /** Half of the room is kept for what the user and the agent say, which tools' output would crowd out. */
  get hasRoomToSpare(): boolean {
    return this.all.size < MOST_SECRETS / 2;
  }

  recall(digests: number[]): this {
    for (const digest of digests) {
      if (this.all.has(digest)) continue;
      this.additions++;
      const length = Math.floor(digest / HASH_RANGE);
      let shift = 1;
      for (let step = 0; step < length; step++) shift = Math.imul(shift, this.factor);
      this.shifts.set(length, shift);
      this.shortest = Math.min(this.shortest, length);
      this.all.add(digest);
      if (this.all.size > MOST_SECRETS) this.all.delete(this.all.values().next().value ?? 0);
    }
    return this;
  }

  learn(values: string[]): this {
    const spellings = [...new Set(values.flatMap(spellingsOf))];
    return this.recall(spellings.map((value) => digestOf(value.length, this.prefixHashes(value).at(-1) ?? 0)));
  }

  mask(text: string): string {
    const spans: Span[] = [];
    this.collectIn(text, spans);
    return blankOut(text, spans);
  }

  /** With the hash of every prefix at hand, that of any stretch takes one multiplication. */
  collectIn(text: string, spans: Span[]): void {
    if (text.length < this.shortest) return;
    const hashes = this.prefixHashes(text);
    for (let start = 0; start + this.shortest <= text.length; start++)
      if (text.charCodeAt(start) > 32 && startsWord(text, start)) this.collectAt(text, start, hashes, spans);
  }

  private collectAt(text: string, start: number, hashes: Int32Array, spans: Span[]): void {
    this.shifts.forEach((shift, length) => {
      const end = start + length;
      if (end > text.length || isWordCode(text.charCodeAt(end))) return;
      const hash = ((hashes[end] ?? 0) - Math.imul(hashes[start] ?? 0, shift)) | 0;
      if (this.all.has(digestOf(length, hash)) && isDistinctive(text.slice(start, end))) spans.push([start, end]);
    });
  }

  private prefixHashes(text: string): Int32Array {
    const hashes = new Int32Array(text.length + 1);
    for (let at = 0, hash = 0; at < text.length; at++) {
      hash = (Math.imul(hash, this.factor) + text.charCodeAt(at)) | 0;
      hashes[at + 1] = hash;
    }
    return hashes;
  }
}
