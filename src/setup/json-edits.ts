// jsonc-parser's own `modify` reflows neighbours, drops comments and corrupts some inline arrays,
// so the library only finds offsets, and the edits are made here.
import { createScanner, type Node } from 'jsonc-parser';

const LINE_END = /\r\n?|\n/;

export function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, from: number, to: number, insert = ''): string {
  return text.slice(0, from) + insert + text.slice(to);
}

/** The white space that ends at `offset`. */
function gapBefore(text: string, offset: number): string {
  return text.slice(text.slice(0, offset).trimEnd().length, offset);
}

function indentAt(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  return /^[ \t]*/.exec(text.slice(start, offset))?.[0] ?? '';
}

/** What the file indents by. */
function stepOf(text: string): string {
  return /[\r\n]([ \t]+)"/.exec(text)?.[1] ?? '  ';
}

export function lineEndOf(text: string): string {
  return LINE_END.exec(text)?.[0] ?? '\n';
}

/** Adds a last item to an array, or with `key` to an object, laid out like its neighbours. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const last = container.children?.at(-1);
  const gap = gapBefore(text, endOf(container) - 1);
  // After any comments, which belong to what was there before.
  const at = endOf(container) - 1 - gap.length;
  if (last && endOf(last) === at && !LINE_END.test(gapBefore(text, last.offset))) {
    return splice(text, at, at, `, ${label}${JSON.stringify(value)}`);
  }
  const [lineEnd, step, outer] = [lineEndOf(text), stepOf(text), indentAt(text, container.offset)];
  const newLine = lineEnd + (last ? indentAt(text, last.offset) : outer + step);
  const item = newLine + label + JSON.stringify(value, null, step).replaceAll('\n', newLine);
  if (last) return splice(splice(text, at, at, item), endOf(last), endOf(last), ',');
  return splice(text, at, at, LINE_END.test(gap) ? item : item + lineEnd + outer);
}

function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return scanner.getTokenOffset();
}

function cut(text: string, item: Node): string {
  const gap = gapBefore(text, item.offset);
  // Whatever shares the item's last line must not move up, where it could land in a comment.
  const keepsGap = LINE_END.test(gap) && !/^[ \t]*[\r\n]/.test(text.slice(endOf(item)));
  return splice(text, item.offset - (keepsGap ? 0 : gap.length), endOf(item));
}

/** Removes an array's item or an object's property, with one comma. Comments around it stay. */
export function remove(text: string, item: Node): string {
  const siblings = item.parent?.children ?? [];
  const index = siblings.indexOf(item);
  if (index < siblings.length - 1) {
    const comma = commaAfter(text, item);
    return cut(splice(text, comma, comma + 1), item);
  }
  const previous = siblings[index - 1];
  if (!previous) return cut(text, item);
  const comma = commaAfter(text, previous);
  return splice(cut(text, item), comma, comma + 1);
}

export function replace(text: string, node: Node, value: unknown): string {
  return splice(text, node.offset, endOf(node), JSON.stringify(value));
}
