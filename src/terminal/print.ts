import { styleText } from 'node:util';
import { printable } from '../text/printable.ts';
import { wrapped } from './width.ts';

type Style = Parameters<typeof styleText>[0];

/** Makes outside text safe for a terminal, and colours it when stdout is one. */
export function paint(style: Style, text: string): string {
  const safe = printable(text);
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, safe) : safe;
}

/** The caller has passed outside text through `paint` or `printable`. */
export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** As `print`, for sentences, which are wrapped between words. */
export function say(...lines: string[]): void {
  print(wrapped(lines.join('\n')));
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** A remark beside the result. It goes to stderr, so that piped output stays clean. */
export function remark(text: string): void {
  process.stderr.write(`${wrapped(printable(text), undefined, process.stderr)}\n`);
}
