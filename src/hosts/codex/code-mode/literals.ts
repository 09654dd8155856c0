// Reads the literal values in JavaScript text. Nothing is run: whatever takes computing is undefined.
import { isObject } from '../../../text/json.ts';

const TOKEN =
  /\/\/[^\n]*|\/\*.*?(?:\*\/|$)|("[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|`[^`\\]*(?:\\.[^`\\]*)*`?|[\w$]+|=>|\?[?.]|&&|\|\||[=!]==?|\S)/gs;
const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|(.))/gis;
const ESCAPE_OR_HOLE = new RegExp(`${ESCAPE.source}|\\$\\{([^{}]*)\\}?`, ESCAPE.flags);
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', '\n': '' };
const VALUE_ENDS = new Set<unknown>([',', ')', ']', '}', ';', undefined]);
const DEEPEST = 20;

export type Lookup = (name: string) => unknown;

/** A value, and the index of the first token after it. */
type Parsed = [value: unknown, next: number];

export function tokensOf(source: string): string[] {
  return [...source.matchAll(TOKEN)].flatMap(([, token]) => token ?? []);
}

function textOf(token: string, lookup: Lookup): string | undefined {
  let known = true;
  const text = token
    .slice(1, -1)
    .replace(token[0] === '`' ? ESCAPE_OR_HOLE : ESCAPE, (_whole: string, ...groups: (string | undefined)[]) => {
      const [long, short, byte, character, hole] = groups;
      const code = long ?? short ?? byte;
      if (code) return String.fromCodePoint(Number.parseInt(code, 16));
      if (character) return ESCAPES[character] ?? character;
      const value = lookup(hole?.trim() ?? '');
      known &&= typeof value === 'string' || typeof value === 'number';
      return String(value);
    });
  return known ? text : undefined;
}

/** Passes over the rest of an expression, up to the comma or bracket that ends it. */
function endOfExpression(tokens: string[], from: number): number {
  let index = from;
  for (let depth = 0; index < tokens.length && (depth > 0 || !VALUE_ENDS.has(tokens[index])); index++) {
    if (/^[([{]$/.test(tokens[index] ?? '')) depth++;
    if (/^[)\]}]$/.test(tokens[index] ?? '')) depth--;
  }
  return index;
}

function listAt(tokens: string[], from: number, lookup: Lookup, depth: number): Parsed {
  const isArray = tokens[from] === '[';
  const entries: [string, unknown][] = [];
  let index = from + 1;
  while (!VALUE_ENDS.has(tokens[index])) {
    const key = tokens[index] ?? '';
    const hasKey = !isArray && tokens[index + 1] === ':';
    const [value, next] = valueAt(tokens, hasKey ? index + 2 : index, lookup, depth + 1);
    entries.push([key.replace(/^['"]|['"]$/g, ''), VALUE_ENDS.has(tokens[next]) ? value : undefined]);
    index = endOfExpression(tokens, next);
    if (tokens[index] === ',') index++;
  }
  return [isArray ? entries.map(([, value]) => value) : Object.fromEntries(entries), index + 1];
}

function operandAt(tokens: string[], index: number, lookup: Lookup, depth: number): Parsed {
  const token = tokens[index] ?? '';
  if ((token === '[' || token === '{') && depth < DEEPEST) return listAt(tokens, index, lookup, depth);
  if (/^['"`]/.test(token)) return [textOf(token, lookup), index + 1];
  if (/^\d[\d_]*$/.test(token)) return [Number(token.replaceAll('_', '')), index + 1];
  if (!/^[\w$]/.test(token)) return [undefined, index];
  const value = lookup(token);
  return isObject(value) && tokens[index + 1] === '.'
    ? [value[tokens[index + 2] ?? ''], index + 3]
    : [value, index + 1];
}

/** A literal, a known name, or strings joined by `+`. The caller judges by the next token whether that was all of it. */
export function valueAt(tokens: string[], index: number, lookup: Lookup, depth = 0): Parsed {
  let [value, next] = operandAt(tokens, index, lookup, depth);
  while (tokens[next] === '+') {
    const [more, after] = operandAt(tokens, next + 1, lookup, depth);
    const fits = typeof value === 'string' && typeof more === 'string' && value.length + more.length < 1 << 20;
    [value, next] = [fits ? `${value}${more}` : undefined, after];
  }
  return [value, next];
}
