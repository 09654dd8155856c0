import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';

/** What people copy: a short command in backticks, and a path with a space in it. */
const UNBROKEN = /`[^`]*`|\/\S+(?: [^\s/]+\/\S*)+/g;
const LONGEST_COMMAND = 60;
const HARD_SPACE = '\u00a0';

/** The terminal's width, or else that which `COLUMNS` names. Undefined for a plain pipe. */
export function columnsOf(stream: NodeJS.WriteStream = process.stdout): number | undefined {
  const columns = stream.columns || Number(process.env.COLUMNS);
  return columns > 0 ? columns : undefined;
}

/** Breaks a line between words. The first part has `room`, and each later one `indent` columns less. */
export function wrapIn(room: number, line: string, indent: number): string[] {
  if (stringWidth(line) <= room) return [line];
  const lead = /^ */.exec(line)?.[0] ?? '';
  const joined = line
    .slice(lead.length)
    .replace(UNBROKEN, (part) =>
      part.startsWith('`') && part.length > LONGEST_COMMAND ? part : part.replaceAll(' ', HARD_SPACE),
    );
  const [first = '', ...rest] = wrapAnsi(joined, Math.max(1, room - lead.length)).split('\n');
  // wrapAnsi has no hanging indent, so the later lines are wrapped again in the room that the indent leaves.
  const later = rest.length > 0 ? wrapAnsi(rest.join(' '), Math.max(1, room - indent)).split('\n') : [];
  return [lead + first, ...later.map((part) => ' '.repeat(indent) + part)].map((part) =>
    part.replaceAll(HARD_SPACE, ' '),
  );
}

/**
 * Prose that a terminal would otherwise break in the middle of a word. What is left over of a line starts at `indent`,
 * or else where that line's own text does.
 */
export function wrapped(text: string, indent?: number, stream?: NodeJS.WriteStream): string {
  const columns = columnsOf(stream);
  if (!columns) return text;
  return text
    .split('\n')
    .flatMap((line) => wrapIn(columns, line, indent ?? line.length - line.trimStart().length))
    .join('\n');
}
