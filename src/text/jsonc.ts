import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';

export interface SyntaxMistake {
  offset: number;
  cause: string;
  /** The token itself is malformed, so the value recovered from it is not what was meant. */
  isInToken: boolean;
}

export interface JsoncDocument {
  /** As much as could be made out, even when there are mistakes. */
  tree: Node | undefined;
  mistakes: SyntaxMistake[];
}

const MAX_DEPTH = 100;

const CAUSES: Partial<Record<string, string>> = {
  InvalidEscapeCharacter: 'a backslash must be written twice',
  InvalidSymbol: 'a word with no straight double quotes around it',
};

/** JSON as people type it, with comments and trailing commas. */
export function parseJsonc(text: string): JsoncDocument {
  const offset = offsetOfExcessNesting(text);
  if (offset !== undefined) {
    return {
      tree: undefined,
      mistakes: [{ offset, cause: `nested too deeply (over ${MAX_DEPTH} levels)`, isInToken: false }],
    };
  }
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  return { tree, mistakes: errors.map(describe) };
}

/** The parser recurses, and so does whatever walks its tree. */
function offsetOfExcessNesting(text: string): number | undefined {
  const scanner = createScanner(text, true);
  const closers: string[] = [];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if (first === '[' || first === '{') closers.push(first === '[' ? ']' : '}');
    else if (first === closers.at(-1)) closers.pop();
    if (closers.length > MAX_DEPTH) return scanner.getTokenOffset();
  }
  return undefined;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

function describe({ error, offset }: ParseError): SyntaxMistake {
  const name = printParseErrorCode(error);
  const cause = CAUSES[name] ?? name.replace(/(?<=.)[A-Z]/g, ' $&').toLowerCase();
  return { offset, cause, isInToken: !name.endsWith('Expected') };
}
