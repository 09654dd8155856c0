import type { ParsedScript, WordPart } from 'unbash';
import { LINE_LIMITS } from './limits.ts';
import type { Flow } from './step.ts';

export interface Value {
  text: string;
  /** False when `text` still holds the source of something that only the shell could expand. */
  known: boolean;
  /** Whose exit status each `$?` in `text` stands for. */
  statuses: Flow[];
}

export interface Context {
  variables: Map<string, Value>;
  /** What `$?` refers to. */
  last?: Flow;
  /** What `PIPESTATUS` refers to. */
  lastPipeline: Flow[];
}

export type Substitute = (script: ParsedScript) => void;

export function literal(text: string): Value {
  return { text, known: true, statuses: [] };
}

export function opaque(text: string): Value {
  return { text, known: false, statuses: [] };
}

export function joined(values: Value[], separator = ''): Value {
  const text = values.map((value) => value.text).join(separator);
  // `a=$a$a` doubles with each repeat.
  if (text.length > LINE_LIMITS.characters) throw new RangeError('The line expands past its limit');
  return { text, known: values.every(({ known }) => known), statuses: values.flatMap(({ statuses }) => statuses) };
}

/** Expands what the line itself defines, and hands each command substitution to `substitute`. */
export function expand(parts: readonly WordPart[], context: Context, substitute: Substitute): Value {
  return joined(parts.map((part) => expandPart(part, context, substitute)));
}

function expandPart(part: WordPart, context: Context, substitute: Substitute): Value {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return literal(part.value);
    case 'DoubleQuoted':
    case 'LocaleString':
      return expand(part.parts, context, substitute);
    case 'SimpleExpansion':
      return variable(part.text.slice(1), context) ?? opaque(part.text);
    case 'ParameterExpansion':
      if (part.operation || part.prefix) return opaque(part.text);
      if (part.parameter === 'PIPESTATUS') return pipeStatus(part.index?.value ?? '0', context);
      return (part.index ? undefined : variable(part.parameter, context)) ?? opaque(part.text);
    case 'CommandExpansion':
    case 'ProcessSubstitution': {
      const text = part.script && heredocText(part.script);
      if (text !== undefined) return opaque(text);
      const folder = /^(?:\$\(pwd\)|`pwd`)$/.test(part.text) && variable('PWD', context);
      if (folder) return folder;
      if (part.script) substitute(part.script);
      return opaque(part.text);
    }
    default:
      return opaque(part.text);
  }
}

function variable(name: string, context: Context): Value | undefined {
  return name === '?' ? statusOf(context.last) : context.variables.get(name);
}

function statusOf(flow: Flow | undefined): Value {
  return flow ? { text: '$?', known: false, statuses: [flow] } : opaque('$status');
}

function pipeStatus(index: string, { lastPipeline }: Context): Value {
  return /^[@*]$/.test(index) ? joined(lastPipeline.map(statusOf), ' ') : statusOf(lastPipeline[Number(index)]);
}

/** The text of `$(cat <<EOF ...)`, the usual way to pass a message of several lines. */
function heredocText({ commands }: ParsedScript): string | undefined {
  const command = commands.length === 1 ? commands[0]?.command : undefined;
  if (command?.type !== 'Command' || command.name?.value !== 'cat') return undefined;
  const [redirect] = command.redirects;
  return redirect?.type === 'HereDoc' ? redirect.body.text.trimEnd() : undefined;
}
