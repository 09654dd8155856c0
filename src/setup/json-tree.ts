import { getNodeValue, type Node, stripComments, visit } from 'jsonc-parser';
import { asObject, type JsonObject } from '../text/json.ts';
import { lineAt, parseJsonc } from '../text/jsonc.ts';

/** Settings that cannot be edited safely. The caller knows the file's name and adds it. */
export class BadSettings extends Error {
  constructor(text: string, offset: number, cause: string) {
    super(`line ${lineAt(text, offset)}: ${cause}`);
  }
}

/** The top-level object. Undefined for a text with nothing but white space and comments. */
export function treeOf(text: string): Node | undefined {
  // A space in place of the byte order mark keeps every offset right.
  const source = text.replace(/^\ufeff/, ' ');
  const { tree, mistakes } = parseJsonc(source);
  if (mistakes[0]) throw new BadSettings(text, mistakes[0].offset, mistakes[0].cause);
  // The lenient parse passed, so a strict one can only fail on a trailing comma. Hosts reject such a file.
  let comma = 0;
  visit(
    source,
    {
      onSeparator(_character, offset) {
        comma = offset;
      },
      onError() {
        throw new BadSettings(text, comma, 'a comma follows the last item');
      },
    },
    { allowEmptyContent: true },
  );
  if (tree && tree.type !== 'object') throw new BadSettings(text, tree.offset, 'the settings must be an object');
  return tree;
}

export function hasComments(text: string): boolean {
  return stripComments(text) !== text;
}

export function valueOfText(text: string): JsonObject {
  const root = treeOf(text);
  return asObject(root && getNodeValue(root));
}

/** The value under `key`, if `node` is an object. A key that appears twice is refused: one of the two is ignored. */
export function member(text: string, node: Node | undefined, key: string): Node | undefined {
  if (node?.type !== 'object') return undefined;
  const [first, second] = (node.children ?? []).filter((property) => property.children?.[0]?.value === key);
  if (second) throw new BadSettings(text, second.offset, `"${key}" appears twice`);
  return first?.children?.[1];
}

export function itemsOf(node: Node | undefined): Node[] {
  return (node?.type === 'array' && node.children) || [];
}
