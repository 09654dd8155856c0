import {
  type AndOr,
  type Command,
  type For,
  type If,
  type ParsedScript,
  type Pipeline,
  type PipelineNode,
  parse,
  type Statement,
} from 'unbash';
import { wordSet } from '../../text/word-set.ts';
import type { ShellCommand } from '../effects.ts';
import { cmdAsPosix } from './cmd.ts';
import { literal, opaque } from './expand.ts';
import { isTooBig, LINE_LIMITS } from './limits.ts';
import { asPosix } from './powershell.ts';
import { applyOptions, fork, type ShellScope, scopeAt, uncertain } from './scope.ts';
import { redirectionsOf, stepOf, wordValue } from './simple-command.ts';
import { type CommandLine, type Flow, NOTHING, type Step } from './step.ts';

interface Walk {
  steps: Step[];
  functions: Map<string, PipelineNode | List>;
  depth: number;
  visits: number;
  words: number;
  expanded: number;
}

type List = { type: 'CompoundList' | 'Script'; commands: readonly Statement[] };

const MOST_ROUNDS = 12;
const MOST_VISITS = LINE_LIMITS.steps * 5;
// `set -e` has no effect when a host runs the line as part of an `&&` list, so it only may stop the line.
const MAY_EXIT: Flow = {
  type: 'if',
  test: { type: 'maybe', body: NOTHING },
  yes: { type: 'exit', ok: false },
  no: { type: 'not', body: NOTHING },
};
const SHELLS = wordSet('bash sh zsh dash ksh');
const POWERSHELLS = wordSet('pwsh powershell');

/** The steps of a line and how they are joined, or undefined when it is past `LINE_LIMITS`. */
export function parseLine({ line, folder, dialect }: ShellCommand): CommandLine | undefined {
  if (isTooBig(line)) return undefined;
  const walk: Walk = { steps: [], functions: new Map(), depth: 0, visits: 0, words: 0, expanded: 0 };
  try {
    return {
      flow: script(dialect === 'powershell' ? asPosix(line) : line, scopeAt(folder, dialect), walk),
      steps: walk.steps,
    };
  } catch {
    // Our own limits, or the parser running out of stack.
    return undefined;
  }
}

function script(source: string, scope: ShellScope, walk: Walk): Flow {
  // PowerShell's brackets have become substitutions by now.
  if (isTooBig(source)) throw new RangeError('The line is past its limits');
  const parsed = parse(source);
  const body = visit(parsed, scope, walk);
  // A shell stops at a syntax error, which may be before or after any step.
  return parsed.errors?.length ? { type: 'maybe', body } : body;
}

function visit(node: PipelineNode | AndOr | List, scope: ShellScope, walk: Walk): Flow {
  if (++walk.depth > LINE_LIMITS.nesting || ++walk.visits > MOST_VISITS || walk.steps.length > LINE_LIMITS.steps) {
    throw new RangeError('The line is past its limits');
  }
  const flow = flowOf(node, scope, walk);
  walk.depth--;
  scope.last = flow;
  if (node.type === 'Command' || node.type === 'Subshell') scope.lastPipeline = [flow];
  return flow;
}

function flowOf(node: PipelineNode | AndOr | List, scope: ShellScope, walk: Walk): Flow {
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return { type: 'sequence', parts: node.commands.map((part) => statement(part, scope, walk)) };
    case 'Command':
      return command(node, scope, walk);
    case 'Pipeline':
      return pipeline(node, scope, walk);
    case 'AndOr':
      return node.commands
        .map((part) => visit(part, scope, walk))
        .reduce((left, right, index) => ({ type: node.operators[index - 1] === '&&' ? 'and' : 'or', left, right }));
    case 'Subshell':
      return { type: 'subshell', body: visit(node.body, fork(scope), walk) };
    case 'BraceGroup':
      return visit(node.body, scope, walk);
    case 'Redirected': {
      const outer = scope.redirections;
      scope.redirections = [...outer, ...redirectionsOf(node.redirects, scope, () => {})];
      const flow = visit(node.command, scope, walk);
      scope.redirections = outer;
      return flow;
    }
    case 'If':
      return branches([node, ...node.elif], node.else, scope, walk);
    case 'For':
      return forLoop(node, scope, walk);
    case 'While':
      return loop([node.clause, node.body], scope, walk);
    case 'ArithmeticFor':
    case 'Select':
      return loop([node.body], scope, walk);
    case 'Case':
      return { type: 'sequence', parts: node.items.map(({ body }) => loop([body], scope, walk)) };
    case 'Function':
      walk.functions.set(node.name.value, node.body);
      return NOTHING;
    default:
      return { type: 'maybe', body: NOTHING };
  }
}

function statement(node: Statement, scope: ShellScope, walk: Walk): Flow {
  if (node.background) {
    const body = visit(node.command, fork(scope, { background: true }), walk);
    scope.last = undefined;
    return { type: 'sequence', parts: [{ type: 'maybe', body: { type: 'subshell', body } }, NOTHING] };
  }
  const flow = visit(node.command, scope, walk);
  return scope.errexit ? { type: 'or', left: flow, right: MAY_EXIT } : flow;
}

function command(node: Command, scope: ShellScope, walk: Walk): Flow {
  const parts: Flow[] = [];
  const step = stepOf(node, scope, (inner: ParsedScript) => {
    parts.push({ type: 'subshell', body: visit(inner, fork(scope, { captured: true, redirections: [] }), walk) });
  });
  count(step, node.prefix.length, walk);
  // A bare assignment ends with the status of its last substitution.
  if (node.name || node.redirects.length) parts.push(invocation(step, scope, walk));
  return { type: 'sequence', parts };
}

/** Later work grows with words times steps, and a short line can expand to very many. */
function count({ path, args, wrappers, redirections, folder }: Step, assignments: number, walk: Walk): void {
  walk.words += assignments + wrappers.length + args.length + redirections.length;
  walk.expanded += args.reduce((sum, word) => sum + word.length, path.length);
  if (walk.words > LINE_LIMITS.words || walk.expanded > LINE_LIMITS.expanded || folder.length > LINE_LIMITS.folder) {
    throw new RangeError('The line is past its limits');
  }
}

function invocation(step: Step, scope: ShellScope, walk: Walk): Flow {
  const { program, args, environment, folder, adrift, redirections, repeated } = step;
  if (program === 'exit')
    return {
      type: 'exit',
      ok: /^\d+$/.test(args[0] ?? '') ? args[0] === '0' : undefined,
      of: args.length ? step.statuses[0] : scope.last,
    };
  const definition = walk.functions.get(step.path);
  if (definition) {
    const inner = fork(scope, { redirections });
    for (const [index, word] of args.entries())
      inner.variables.set(`${index + 1}`, step.unexpanded.has(word) ? opaque(word) : literal(word));
    // `return` may leave it at any point.
    return { type: 'maybe', body: visit(definition, inner, walk) };
  }
  const flag = lineFlagOf(step, scope);
  const at = flag ? args.findIndex((word) => flag.test(word)) : -1;
  const words = at < 0 ? [] : args.slice(at + 1);
  if (words[0] === undefined) {
    walk.steps.push(step);
    return { type: 'step', step };
  }
  const dialect = SHELLS.has(program) ? 'posix' : 'powershell';
  const source = dialect === 'posix' ? words[0] : program === 'cmd' ? cmdAsPosix(words) : asPosix(words.join(' '));
  const inner = fork(scope, {
    dialect,
    environment,
    folder,
    adrift,
    redirections,
    repeated,
    pipefail: false,
    errexit: false,
  });
  applyOptions(args.slice(0, at + 1), inner);
  const first = walk.steps.length;
  const body = script(source, inner, walk);
  for (const wrapped of walk.steps.slice(first)) wrapped.wrappers.unshift(...step.wrappers);
  return { type: 'subshell', body };
}

/** The option after which a shell takes the line to run. */
function lineFlagOf({ program, folder, environment }: Step, { dialect }: ShellScope): RegExp | undefined {
  if (SHELLS.has(program)) return /^-[a-z]{0,6}c$/;
  if (POWERSHELLS.has(program)) return /^-c(?:ommand)?$/i;
  if (program !== 'cmd') return undefined;
  // Git Bash turns `/c` into `C:/`, and cmd then succeeds without running anything.
  const turnsPaths = dialect === 'posix' && folder[1] === ':' && !environment.some((set) => /^MSYS\w*CONV/.test(set));
  return turnsPaths ? /^\/\/c$/i : /^\/\/?c$/i;
}

function pipeline(node: Pipeline, scope: ShellScope, walk: Walk): Flow {
  let earlier: Step[] = [];
  const parts = node.commands.map((part): Flow => {
    const first = walk.steps.length;
    const body = visit(part, node.commands.length > 1 ? fork(scope) : scope, walk);
    const added = walk.steps.slice(first).filter(({ captured }) => captured === scope.captured);
    const [reader] = added;
    if (reader) reader.pipedFrom ??= earlier.at(-1);
    for (const step of earlier) step.pipedTo.push(...added.slice(0, 1));
    earlier = [...earlier, ...added];
    return { type: 'subshell', body };
  });
  scope.lastPipeline = parts;
  const body: Flow = scope.pipefail
    ? parts.reduce((left, right) => ({ type: 'and', left, right }), NOTHING)
    : { type: 'sequence', parts };
  return node.prefixes.filter(({ type }) => type === 'Negation').length % 2 ? { type: 'not', body } : body;
}

function branches(
  [first, ...rest]: Pick<If, 'clause' | 'then'>[],
  otherwise: List | undefined,
  scope: ShellScope,
  walk: Walk,
): Flow {
  if (!first) return otherwise ? uncertain(scope, {}, (inner) => visit(otherwise, inner, walk)) : NOTHING;
  const test = visit(first.clause, scope, walk);
  const yes = uncertain(scope, {}, (inner) => visit(first.then, inner, walk));
  return { type: 'if', test, yes, no: branches(rest, otherwise, scope, walk) };
}

function loop(lists: List[], scope: ShellScope, walk: Walk): Flow {
  return uncertain(scope, { repeated: true }, (inner) => ({
    type: 'maybe',
    body: { type: 'sequence', parts: lists.map((list) => visit(list, inner, walk)) },
  }));
}

function forLoop(node: For, scope: ShellScope, walk: Walk): Flow {
  const values = node.wordlist?.map((word) => wordValue(word, scope, () => {})) ?? [];
  const first = walk.steps.length;
  if (values.length && values.length <= MOST_ROUNDS && values.every(({ known, text }) => known && !/\s/.test(text))) {
    const parts = values.map((value) => {
      scope.variables.set(node.name.value, value);
      return visit(node.body, scope, walk);
    });
    const steps = walk.steps.slice(first);
    for (const step of steps) step.loop = steps;
    if (!steps.some(({ program }) => program === 'break' || program === 'continue')) return { type: 'sequence', parts };
    walk.steps.length = first;
  }
  scope.variables.delete(node.name.value);
  return loop([node.body], scope, walk);
}
