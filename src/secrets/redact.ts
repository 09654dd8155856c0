import { collectInClauses } from './clauses.ts';
import { KnownSecrets } from './known.ts';
import { SECRET_SHAPES, type SecretShape } from './shapes.ts';
import { blankOut, type Span } from './spans.ts';
import { isDistinctive } from './values.ts';

export type Redact = (text: string) => string;

// Counting earlier marks as secrets makes a match that touches one merge with it, so marks never nest.
const EARLIER_MARK: SecretShape = { pattern: /\[redacted\]/g };

/**
 * `extraPatterns` are regular expressions, already validated, whose whole match is the secret. `known` gives the values
 * that were found in other texts.
 */
export function createRedactor(extraPatterns: string[], known: () => Iterable<KnownSecrets> = () => []): Redact {
  const extra = extraPatterns.map((source): SecretShape => ({ pattern: new RegExp(source, 'gm') }));
  return (text) => {
    const spans = [...builtInSpans(text)];
    if (spans.length > 0) new KnownSecrets('').learn(secretsIn(text)).collectIn(text, spans);
    for (const secrets of known()) secrets.collectIn(text, spans);
    for (const shape of extra) collectSpans(text, shape, spans);
    if (spans.length === 0) return text;
    collectSpans(text, EARLIER_MARK, spans);
    return blankOut(text, spans);
  };
}

/** The values in a text that are to be masked wherever else they turn up. */
export function secretsIn(text: string): string[] {
  return builtInSpans(text)
    .map(([start, end]) => text.slice(start, end))
    .filter(isDistinctive);
}

/** A text is usually searched for secrets to learn just before it is redacted. */
let latest: { text: string; spans: Span[] } = { text: '', spans: [] };

function builtInSpans(text: string): readonly Span[] {
  if (text === latest.text) return latest.spans;
  const spans: Span[] = [];
  for (const shape of SECRET_SHAPES) collectSpans(text, shape, spans);
  collectInClauses(text, spans);
  latest = { text, spans };
  return spans;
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
