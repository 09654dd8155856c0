import { getNodeValue, type Node } from 'jsonc-parser';
import * as v from 'valibot';
import { isObject } from '../text/json.ts';
import { nearestName } from './nearest-name.ts';

export interface Mistake {
  offset: number;
  message: string;
}

interface Walk {
  /** Added to as the walk goes. */
  mistakes: Mistake[];
  /** Offsets of all syntax errors, and of those that lie inside a token. */
  errorsAt: Set<number>;
  malformedAt: Set<number>;
  refusedKeys: string[];
}

type Schema = v.GenericSchema & { wrapped?: Schema; item?: Schema; entries?: Record<string, Schema> };

/** Checks key by key and list item by list item, so that a mistake costs only the one that it is in. */
export function validPart(schema: Schema, node: Node, key: string, walk: Walk): unknown {
  const { entries, item } = schema.wrapped ?? schema;
  const children = node.children ?? [];
  if (entries) {
    if (node.type !== 'object') return ignore(node, key || 'The file', 'Use an object: { "key": value }.', walk);
    return children.map((property) => validProperty(entries, property, key, walk)).reduce(addUp, {});
  }
  if (!item) return validWhole(schema, node, key, walk);
  if (node.type !== 'array') return ignore(node, key, 'Use a list: put [ ] around the value.', walk);
  return children.flatMap((child, index) => validWhole(item, child, `${key}[${index}]`, walk) ?? []);
}

/** Lists add up, objects merge, and otherwise the later value wins. */
export function addUp(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return [...earlier, ...later];
  if (!isObject(earlier) || !isObject(later)) return later ?? earlier;
  const merged = Object.entries(later).map(([key, value]) => [key, addUp(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(merged) };
}

function validProperty(entries: Record<string, Schema>, property: Node, parent: string, walk: Walk): unknown {
  const [nameNode, value] = property.children ?? [];
  const name = String(nameNode?.value);
  const key = parent ? `${parent}.${name}` : name;
  const schema = Object.hasOwn(entries, name) ? entries[name] : undefined;
  if (!schema) {
    const known = Object.keys(entries).filter((other) => other !== '$schema');
    const nearest = nearestName(name, known);
    const fix = nearest ? `Did you mean "${nearest}"?` : `The keys here are ${known.join(', ')}.`;
    return ignore(property, `The unknown key ${JSON.stringify(key.slice(0, 60))}`, fix, walk);
  }
  if (walk.refusedKeys.includes(key)) {
    return ignore(property, key, 'A project cannot set it. Move it to your own dogear/config.json.', walk);
  }
  return value && { [name]: validPart(schema, value, key, walk) };
}

function validWhole(schema: Schema, node: Node, key: string, walk: Walk): unknown {
  // The parser recovers `"\d+"` as "+" and `1,000` as 1, which are not what was meant.
  const isSplitNumber = node.type === 'number' && walk.errorsAt.has(node.offset + node.length + 1);
  if (isSplitNumber) return ignore(node, key, 'Write the number in plain digits.', walk);
  if (isMalformed(node, walk)) {
    return ignore(node, key, 'Check its quotes, and write each backslash twice.', walk);
  }
  const result = v.safeParse(schema, getNodeValue(node), { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const part = v.getDotPath(issue);
  // All of it is lost, and the message must not suggest that only the faulty part is.
  return ignore(node, key, part ? `The mistake is in ${key}.${part}. ${issue.message}` : issue.message, walk);
}

function isMalformed(node: Node, walk: Walk): boolean {
  return walk.malformedAt.has(node.offset) || (node.children ?? []).some((child) => isMalformed(child, walk));
}

function ignore(node: Node, what: string, fix: string, walk: Walk): undefined {
  walk.mistakes.push({ offset: node.offset, message: `${what} is ignored. ${fix}` });
}
