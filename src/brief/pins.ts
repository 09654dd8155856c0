import { isPin, type Note } from '../notes/note.ts';
import type { Situation } from '../progress/situation.ts';
import { bytesOf } from '../text/clip.ts';
import { listSome } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { type Piece, piece, type Section, WORTH } from './fit.ts';
import { excerpt, pathOf, said } from './notation.ts';

const HEADINGS = { user: 'Pinned by the user:', agent: 'Pinned by an agent:' } as const;
const MISSING = ' (not on the disk now)';

function pinText({ kind, by, text }: Note): string {
  if (kind === 'file') return `- ${oneLine(text)}`;
  // Only the user's words stand behind the user's fence.
  return by === 'user' ? said(text.replace(/^- /, ''), '-') : excerpt(text.split('\n'));
}

/** Pins have a third of the budget. */
export function pinAllowance(budget: number): number {
  return Math.floor(budget / 3);
}

/** The most that these pins can take in a brief, headings included. */
export function pinBytes(pins: Note[]): number {
  const headings = [...new Set(pins.map(({ by }) => `${HEADINGS[by]}\n`))];
  const lines = pins.map((pin) => pinText(pin) + (pin.kind === 'file' ? MISSING : ''));
  return [...headings, ...lines].reduce((sum, text) => sum + bytesOf(text) + 1, 0);
}

function pinPiece(situation: Situation, pin: Note): Piece {
  const line = pinText(pin);
  if (pin.kind !== 'file') return piece(line, WORTH.pin);
  const path = `${situation.root}/${pin.text}`;
  if (situation.modifiedAt && !situation.modifiedAt.has(path)) return piece(line + MISSING, WORTH.pin);
  const text = situation.documents.find((document) => document.path === path)?.text?.trim();
  const whole = text ? [{ text: `${line}\n${excerpt(text.split('\n'))}`, worth: WORTH.excerpt + 1 }] : [];
  return { forms: [{ text: line, worth: WORTH.pin }, ...whole] };
}

export function pinSections(situation: Situation): Section[] {
  const pins = situation.notes.filter(isPin);
  return (['user', 'agent'] as const).map((author) => ({
    heading: HEADINGS[author],
    pieces: pins.filter(({ by }) => by === author).map((pin) => pinPiece(situation, pin)),
  }));
}

/** The documents that the configuration or their own front matter names. */
export function configuredPieces(situation: Situation): Piece[] {
  const paths = situation.documents
    .filter(({ path, reason }) => reason === 'configured' && situation.modifiedAt?.has(path))
    .map(({ path }) => pathOf(situation, path));
  return paths.length ? [piece(`The project's key documents: ${listSome(paths, 8)}.`, WORTH.reread, paths.length)] : [];
}
