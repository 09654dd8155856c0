import { SECRET_SHAPES, type SecretShape } from './shapes.ts';

export type Redact = (text: string) => string;

type Span = [start: number, end: number];

const MARK = '[redacted]';
// Counting earlier marks as secrets makes a match that touches one merge with it, so marks never nest.
const EARLIER_MARK: SecretShape = { pattern: /\[redacted\]/g };

/** `extraPatterns` are regular expressions, already validated, whose whole match is the secret. */
export function createRedactor(extraPatterns: string[]): Redact {
  const extra = extraPatterns.map((source): SecretShape => ({ pattern: new RegExp(source, 'gm') }));
  const shapes = [EARLIER_MARK, ...SECRET_SHAPES, ...extra];
  return (text) => {
    const spans: Span[] = [];
    for (const shape of shapes) collectSpans(text, shape, spans);
    return spans.length === 0 ? text : blankOut(text, merge(spans));
  };
}

function collectSpans(text: string, { hint, pattern, accept }: SecretShape, spans: Span[]): void {
  if (hint && !hint.test(text)) return;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [start, end] = match.indices?.groups?.secret ?? [match.index, pattern.lastIndex];
    if (end > start && (accept?.(text.slice(start, end), match.groups ?? {}) ?? true)) spans.push([start, end]);
    // A harmless value may end in a secret of its own. Looking at only its end keeps the time linear.
    else pattern.lastIndex = Math.max(match.index + 1, start, end - 100);
  }
}

function merge(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** Line breaks stay, so that line numbers in a redacted document are those of the file. */
function blankOut(text: string, spans: Span[]): string {
  let result = '';
  let position = 0;
  for (const [start, end] of spans) {
    result += text.slice(position, start) + MARK + text.slice(start, end).replace(/[^\r\n]+/g, '');
    position = end;
  }
  return result + text.slice(position);
}
