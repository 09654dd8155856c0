import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';
import { clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';
import { paint } from './print.ts';

const PIPED_WIDTH = 160;

export function padded(text: string, columns: number): string {
  return text + ' '.repeat(columns - stringWidth(text));
}

/** One line that fits the terminal beside `used` columns of other text. */
export function fitted(text: string, used: number): string {
  const room = Math.max(20, (process.stdout.columns || PIPED_WIDTH) - used);
  let line = clip(oneLine(text), room);
  for (let length = line.length - 1; stringWidth(line) > room; length--) line = clip(line, length);
  return line;
}

/** Prose that a terminal would otherwise break in the middle of a word. `indent` starts each line after the first. */
export function wrapped(text: string, indent = ''): string {
  const { columns } = process.stdout;
  if (!columns) return text;
  const [first, ...rest] = wrapAnsi(text, columns).split('\n');
  // wrapAnsi has no hanging indent, so the later lines are wrapped again in the room that the indent leaves.
  const later = rest.length > 0 ? wrapAnsi(rest.join(' '), columns - indent.length).split('\n') : [];
  return [first, ...later].join(`\n${indent}`);
}

/** Labelled groups of lines, aligned. A group with no lines is left out. */
export function labelled(groups: [label: string, lines: string[]][]): string[] {
  const width = Math.max(...groups.map(([label]) => label.length)) + 2;
  return groups.flatMap(([label, lines]) =>
    lines.map((line, index) => paint('dim', (index ? '' : label).padEnd(width)) + line),
  );
}
