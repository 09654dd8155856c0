import stringWidth from 'fast-string-width';
import { clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';
import { paint } from './print.ts';
import { columnsOf, wrapIn } from './width.ts';

const PIPED_WIDTH = 160;

export function padded(text: string, columns: number): string {
  return text + ' '.repeat(columns - stringWidth(text));
}

/** One line that fits the terminal beside `used` columns of other text. */
export function fitted(text: string, used: number, columns = columnsOf() ?? PIPED_WIDTH): string {
  const room = Math.max(20, columns - used);
  let line = clip(oneLine(text), room);
  for (let length = line.length - 1; stringWidth(line) > room; length--) line = clip(line, length);
  return line;
}

/** Labelled groups of lines, aligned. A group with no lines is left out. */
export function labelled(groups: [label: string, lines: string[]][]): string[] {
  const width = Math.max(...groups.map(([label]) => label.length)) + 2;
  const room = (columnsOf() ?? Number.POSITIVE_INFINITY) - width;
  return groups.flatMap(([label, lines]) =>
    lines
      .flatMap((line) => wrapIn(Math.max(20, room), line, 4))
      .map((line, index) => paint('dim', (index ? '' : label).padEnd(width)) + line),
  );
}
