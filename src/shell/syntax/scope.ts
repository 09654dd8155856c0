import { resolvePath } from '../../text/paths.ts';
import { wordSet } from '../../text/word-set.ts';
import type { ShellCommand } from '../effects.ts';
import { afterOptions } from './arguments.ts';
import { type Context, literal, opaque } from './expand.ts';
import type { Flow, Redirection, Step } from './step.ts';

/** The state of the shell at one point of a line. */
export interface ShellScope
  extends Context,
    Pick<Step, 'environment' | 'folder' | 'adrift' | 'computedFolder' | 'captured' | 'repeated' | 'background'> {
  /** `cmd` stands with PowerShell, which has its commands as aliases. */
  dialect: ShellCommand['dialect'];
  /** Where `popd` and `cd -` lead. */
  earlierFolders: Pick<Step, 'folder' | 'adrift' | 'computedFolder'>[];
  /** Those of the enclosing groups. */
  redirections: Redirection[];
  pipefail: boolean;
  errexit: boolean;
}

const UNKNOWN_FOLDER = 'an unknown folder';
const CHANGES_FOLDER = wordSet('cd pushd chdir set-location sl push-location');

export function scopeAt(folder: string, dialect: ShellScope['dialect']): ShellScope {
  const start = resolvePath(folder, '.');
  return {
    folder: start,
    dialect,
    adrift: false,
    environment: [],
    earlierFolders: [],
    variables: new Map([
      ['HOME', literal('~')],
      ['USERPROFILE', literal('~')],
      ['PWD', literal(start)],
    ]),
    lastPipeline: [],
    redirections: [],
    captured: false,
    repeated: false,
    background: false,
    pipefail: false,
    errexit: false,
  };
}

export function fork(scope: ShellScope, changes?: Partial<ShellScope>): ShellScope {
  return { ...scope, variables: new Map(scope.variables), ...changes };
}

/** Walks a part that may not run: whatever it changes in the shell is unknown afterwards. */
export function uncertain(
  scope: ShellScope,
  changes: Partial<ShellScope>,
  walkPart: (inner: ShellScope) => Flow,
): Flow {
  const inner = fork(scope, changes);
  const flow = walkPart(inner);
  if (inner.folder !== scope.folder || inner.computedFolder !== scope.computedFolder)
    Object.assign(scope, { adrift: true, computedFolder: UNKNOWN_FOLDER });
  for (const [name, value] of scope.variables) if (inner.variables.get(name) !== value) scope.variables.delete(name);
  return flow;
}

/** The file that a spelt-out word names, unless it is a device or lies in an unknown folder. */
export function fileAt({ folder, adrift }: Pick<Step, 'folder' | 'adrift'>, word: string): string | undefined {
  if (/^(?:-?|nul|env:.*|\/(?:dev|proc|sys)\/.*)$/i.test(word) || (adrift && !isRooted(word))) return undefined;
  return resolvePath(folder, word);
}

function isRooted(path: string): boolean {
  return /^(?:[/~]|[A-Za-z]:)/.test(path);
}

function notePwd(scope: ShellScope): void {
  scope.variables.set('PWD', scope.adrift ? opaque('$PWD') : literal(scope.folder));
}

export function applyBuiltin({ program, args, unexpanded }: Step, scope: ShellScope): void {
  const [target = '~'] = afterOptions(args);
  if (program === 'popd' || program === 'pop-location' || (program === 'cd' && target === '-')) {
    Object.assign(scope, scope.earlierFolders.at(-1) ?? { adrift: true, computedFolder: UNKNOWN_FOLDER });
    scope.earlierFolders = scope.earlierFolders.slice(0, -1);
    notePwd(scope);
  } else if (CHANGES_FOLDER.has(program)) {
    const { folder, adrift, computedFolder } = scope;
    scope.earlierFolders = [...scope.earlierFolders, { folder, adrift, computedFolder }];
    const below = computedFolder && !isRooted(target) ? `${computedFolder}/${target}` : undefined;
    scope.computedFolder = unexpanded.has(target) ? target : below;
    scope.adrift = unexpanded.has(target) || (scope.adrift && !isRooted(target));
    if (!scope.adrift) scope.folder = resolvePath(scope.folder, target);
    notePwd(scope);
  } else if (program === 'set') {
    applyOptions(args, scope);
  } else if (program === 'export') {
    scope.environment = [...scope.environment, ...args];
  } else if (program === 'read' || program === 'unset') {
    for (const name of args) scope.variables.delete(name);
    scope.environment = [...scope.environment, ...args.map((name) => `${name}=`)];
  }
}

export function applyOptions(args: string[], scope: ShellScope): void {
  for (const [index, word] of args.entries()) {
    if (/^[-+][a-z]{0,8}e[a-z]{0,8}$/.test(word)) scope.errexit = word.startsWith('-');
    if (word === 'pipefail') scope.pipefail = args[index - 1]?.startsWith('-') === true;
  }
}
