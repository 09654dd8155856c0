// Just enough SQL to follow the statements that agents write about their todos.
import { asString } from '../../text/json.ts';

/** A string literal keeps its quotes. Everything else is in lower case. */
export type Tokens = string[];
export type Row = Record<string, string | undefined>;

const TOKEN = /'[^']*(?:''[^']*)*'|"[^"]*"|--.*|\/\*[\s\S]*?(?:\*\/|$)|[\w.]+|[<>!=]=|<>|\S/g;

export function statementsIn(query: string): Tokens[] {
  const tokens = (query.match(TOKEN) ?? [])
    .filter((token) => !/^(?:--|\/\*)/.test(token))
    .map((token) => (/^['"]/.test(token) ? token : token.toLowerCase()));
  return split(tokens, ';');
}

/** Splits where `separator` stands outside all brackets. */
export function split(tokens: Tokens, separator: string): Tokens[] {
  const parts: Tokens[] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(token === '(') - Number(token === ')');
    if (token === separator && depth === 0) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

/** The items of `(a, b)`. */
export function tupleItems(tokens: Tokens): Tokens[] {
  return split(tokens.slice(1, -1), ',');
}

/** The value of a literal, or of `CASE` over literals. Undefined for any other expression. */
export function evaluate(tokens: Tokens, row: Row): string | undefined {
  const [first = ''] = tokens;
  if (first === 'case') return evaluateCase(tokens.slice(1, -1), row);
  if (tokens.length !== 1) return undefined;
  if (/^['"]/.test(first)) return first.slice(1, -1).replaceAll("''", "'");
  return /^\d/.test(first) ? first : asString(row[first]);
}

function evaluateCase(tokens: Tokens, row: Row): string | undefined {
  const [branches = [], otherwise = []] = split(tokens, 'else');
  const [subject = [], ...whens] = split(branches, 'when');
  for (const when of whens) {
    const [test = [], value = []] = split(when, 'then');
    const holds = matches(subject.length > 0 ? [...subject, '=', ...test] : test, row);
    if (holds !== false) return holds && evaluate(value, row);
  }
  return evaluate(otherwise, row);
}

/** Whether a condition holds for a row. Undefined when that cannot be told. */
export function matches(condition: Tokens, row: Row): boolean | undefined {
  const alternatives = split(condition, 'or').map((alternative) => {
    const terms = split(alternative, 'and').map((term) => compare(term, row));
    return terms.includes(false) ? false : terms.includes(undefined) ? undefined : true;
  });
  return alternatives.includes(true) ? true : alternatives.includes(undefined) ? undefined : false;
}

function compare([column = '', ...rest]: Tokens, row: Row): boolean | undefined {
  const actual = asString(row[column]);
  const negated = rest[0] === 'not';
  const [operator = '', ...operand] = rest.slice(Number(negated));
  const values = (operator === 'in' ? tupleItems(operand) : [operand]).map((item) => evaluate(item, row));
  if (actual === undefined || values.includes(undefined)) return undefined;
  if (['=', '==', 'in'].includes(operator)) return values.includes(actual) !== negated;
  return operator === '!=' || operator === '<>' ? !values.includes(actual) : undefined;
}
