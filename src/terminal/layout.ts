import { clip } from '../text/clip.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { paint } from './print.ts';

const PIPED_WIDTH = 160;

/** One line that fits the terminal beside `used` columns of other text. */
export function fitted(text: string, used: number): string {
  return clip(oneLine(text), Math.max(20, (process.stdout.columns || PIPED_WIDTH) - used));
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
