import type { Command, CommandArgument, Redirection as RedirectionNode, Word } from 'unbash';
import { resolvePath } from '../../text/paths.ts';
import { wordSet } from '../../text/word-set.ts';
import { expand, joined, literal, opaque, type Substitute, type Value } from './expand.ts';
import { cmdletFor } from './powershell.ts';
import { applyBuiltin, fileAt, type ShellScope } from './scope.ts';
import type { Redirection, Step } from './step.ts';
import { programOf, unwrap } from './wrappers.ts';

const DECLARES = wordSet('export local declare readonly typeset');

export function wordValue(word: Word, scope: ShellScope, substitute: Substitute): Value {
  // An unquoted `C:\dev` loses its backslashes to the parser, but the path is what was meant.
  if (/^[A-Za-z]:\\[^\\]/.test(word.text) && !word.parts) return literal(word.text);
  return word.parts ? expand(word.parts, scope, substitute) : literal(word.value);
}

/** The step that a simple command runs. Assignments, `cd` and `set` also change `scope`. */
export function stepOf(command: Command, scope: ShellScope, substitute: Substitute): Step {
  const assigns = !command.name || DECLARES.has(command.name.value);
  const read = (word: CommandArgument): Value[] => {
    if (word.type === 'Word') return split(word, wordValue(word, scope, substitute));
    const value = word.value.type === 'Word' ? wordValue(word.value, scope, substitute) : opaque(word.text);
    if (assigns) scope.variables.set(word.name, word.append || scope.repeated ? opaque(`$${word.name}`) : value);
    return [joined([literal(`${word.name}=`), value])];
  };
  const assigned = command.prefix.flatMap((prefix) => (prefix.type === 'Assignment' ? read(prefix) : []));
  const values: Value[] = [];
  for (const word of command.name ? [command.name, ...command.args] : [])
    for (const value of read(word)) values.push(value);
  const { wrappers, words, folders, remote } = unwrap(values.map(({ text }) => text));
  const path = words[0] ?? '';
  const unknown = values.filter(({ known }) => !known);
  const unexpanded = new Set(unknown.map(({ text }) => text));
  const step: Step = {
    program: (scope.dialect === 'powershell' && wrappers.length === 0 && cmdletFor(path)) || programOf(path),
    path,
    args: words.slice(1),
    wrappers,
    environment: [
      ...scope.environment,
      ...assigned.map(({ text }) => text),
      ...wrappers.filter((word) => /^\w+=/.test(word)),
    ],
    unexpanded,
    folder: folders.reduce(resolvePath, scope.folder),
    adrift: scope.adrift || remote || folders.some((folder) => unexpanded.has(folder)),
    computedFolder: scope.computedFolder,
    redirections: [...scope.redirections, ...redirectionsOf(command.redirects, scope, substitute)],
    input: inputOf(command.redirects, scope, substitute),
    pipedTo: [],
    captured: scope.captured,
    repeated: scope.repeated || wrappers.includes('xargs'),
    background: scope.background,
    statuses: unknown.flatMap(({ statuses }) => statuses),
  };
  applyBuiltin(step, scope);
  return step;
}

/** `$RUN test` is as many words as the variable holds. */
function split(word: Word, value: Value): Value[] {
  return value.known && /^\$\{?\w+\}?$/.test(word.text)
    ? value.text.split(/\s+/).filter(Boolean).map(literal)
    : [value];
}

export function redirectionsOf(
  nodes: readonly RedirectionNode[],
  scope: ShellScope,
  substitute: Substitute,
): Redirection[] {
  let outTarget: string | undefined;
  return nodes.flatMap((node): Redirection[] => {
    if (node.type !== 'Redirect' || !node.target) return [];
    const { text: target, known } = wordValue(node.target, scope, substitute);
    // After `>log`, `2>&1` sends errors there too, without opening the file again.
    if (node.operator.endsWith('&') && /^[\d-]$/.test(target))
      return target === '1' && outTarget ? [{ stream: 'error', append: true, target: outTarget }] : [];
    const descriptor = node.descriptor?.type === 'FileDescriptor' ? node.descriptor.value : 1;
    const output = node.operator.includes('&') ? 'both' : descriptor === 1 ? 'out' : 'error';
    if (output === 'out' && node.operator.startsWith('>')) outTarget = target;
    const path = known ? fileAt(scope, target) : undefined;
    return [
      { stream: node.operator.startsWith('<') ? 'in' : output, append: node.operator.endsWith('>>'), target, path },
    ];
  });
}

function inputOf(nodes: readonly RedirectionNode[], scope: ShellScope, substitute: Substitute): Step['input'] {
  const node = nodes.findLast(({ type }) => type !== 'Redirect');
  if (node?.type === 'HereDoc') {
    const { text } = node.body;
    return { text, exact: node.operator === '<<' && (node.delimiter?.quoted === true || !/[$`\\]/.test(text)) };
  }
  const value = node?.target && wordValue(node.target, scope, substitute);
  return value && { text: `${value.text}\n`, exact: value.known };
}
