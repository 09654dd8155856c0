// Finds the `tools.name(...)` calls in a script's text.
import { asObject, type JsonObject } from '../../../text/json.ts';
import { tokensOf, valueAt } from './literals.ts';

/** After one of these, whether a call runs cannot be told from the text. */
const BRANCHING = new Set(['if', 'while', 'for', 'switch', 'catch', 'function', 'exit', '=>', '?', '??', '&&', '||']);
const MOST_USES = 64;
/** Reading a value may scan to the end of the script, so the number of values is limited. */
const MOST_VALUES = 200;

export interface ToolUse {
  tool: string;
  /** Fields that take computing are undefined. */
  input: JsonObject;
  /** The call runs unless the script fails first. */
  sure: boolean;
}

/** `list.map((name) => …)` or `for (const name of list)`, over a known list. `body` is where its head ends. */
interface Loop {
  name: string;
  values: unknown[];
  body: number;
}

function mapAt(tokens: string[], index: number, values: unknown): Loop | undefined {
  const head = /^\. map \( (?:async )?(?:\( )?([\w$]+) (?:\) )?=>/.exec(tokens.slice(index, index + 8).join(' '));
  return head?.[1] && Array.isArray(values)
    ? { name: head[1], values, body: index + head[0].split(' ').length }
    : undefined;
}

export function toolUsesIn(source: string): ToolUse[] {
  const tokens = tokensOf(source);
  const constants = new Map<string, unknown>();
  const uses: ToolUse[] = [];
  let loop: Loop | undefined;
  let sure = true;
  let values = 0;
  const read = (index: number): [unknown, number] =>
    values++ < MOST_VALUES ? valueAt(tokens, index, (name) => constants.get(name)) : [undefined, index];

  function inputsAt(index: number): unknown[] {
    const current = loop;
    let loops = false;
    const inputFor = (item: unknown): unknown =>
      valueAt(tokens, index, (name) => {
        loops ||= name === current?.name;
        return name === current?.name ? item : constants.get(name);
      })[0];
    const once = inputFor(undefined);
    return current && loops ? current.values.slice(0, MOST_USES).map(inputFor) : [once];
  }

  for (let index = 0; index < tokens.length && uses.length < MOST_USES; index++) {
    const [token = '', second = '', third = '', fourth] = tokens.slice(index, index + 4);
    let started: Loop | undefined;
    if (token === 'tools' && second === '.' && fourth === '(') {
      uses.push(...inputsAt(index + 4).map((input) => ({ tool: third, input: asObject(input), sure })));
    } else if (token === 'const' && third === '=') {
      const [value, next] = read(index + 3);
      constants.set(second, /^[\w;]|^$/.test(tokens[next] ?? '') ? value : undefined);
    } else if (token === 'for' && tokens[index + 4] === 'of') {
      const [list, next] = read(index + 5);
      if (Array.isArray(list) && tokens[next] === ')') started = { name: fourth ?? '', values: list, body: next + 1 };
    } else if (token === '[' || third === 'map') {
      const [list, next] = read(index);
      started = mapAt(tokens, next, list);
    }
    if (started) [loop, index] = [started, started.body - 1];
    else if (BRANCHING.has(token)) sure = false;
  }
  return uses;
}
