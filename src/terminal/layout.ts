import { clip } from '../text/clip.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { paint } from './print.ts';

const PIPED_WIDTH = 160;
/** What a terminal draws in two columns: East Asian scripts with their punctuation, and emoji. */
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\p{Emoji_Presentation}]/gu;

export function columnsOf(text: string): number {
  return text.replace(/\p{Mn}/gu, '').replace(WIDE, '  ').length;
}

export function padded(text: string, columns: number): string {
  return text + ' '.repeat(columns - columnsOf(text));
}

/** One line that fits the terminal beside `used` columns of other text. */
export function fitted(text: string, used: number): string {
  const room = Math.max(20, (process.stdout.columns || PIPED_WIDTH) - used);
  let line = clip(oneLine(text), room);
  for (let length = line.length - 1; columnsOf(line) > room; length--) line = clip(line, length);
  return line;
}

/** Prose that a terminal would otherwise break in the middle of a word. */
export function wrapped(text: string, indent = ''): string {
  const room = process.stdout.columns || Number.POSITIVE_INFINITY;
  return text.split(' ').reduce((done, word) => {
    const line = done.slice(done.lastIndexOf('\n') + 1);
    return columnsOf(`${line} ${word}`) > room ? `${done}\n${indent}${word}` : `${done} ${word}`;
  });
}

/** Labelled groups of lines, aligned. A group with no lines is left out. */
export function labelled(groups: [label: string, lines: string[]][]): string[] {
  const width = Math.max(...groups.map(([label]) => label.length)) + 2;
  return groups.flatMap(([label, lines]) =>
    lines.map((line, index) => paint('dim', (index ? '' : label).padEnd(width)) + line),
  );
}

export function ago(at: number): string {
  const minutes = Math.floor((Date.now() - at) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 120) return `${count(minutes, 'minute')} ago`;
  return minutes < 2880 ? `${Math.floor(minutes / 60)} hours ago` : `${Math.floor(minutes / 1440)} days ago`;
}
