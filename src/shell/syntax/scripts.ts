import { resolvePath } from '../../text/paths.ts';
import { wordSet } from '../../text/word-set.ts';
import { afterOptions, hasOption, operandsOf, valuesOf } from './arguments.ts';
import type { Step } from './step.ts';
import { programOf } from './wrappers.ts';

const PACKAGE_MANAGERS = wordSet('npm pnpm yarn bun composer');
const PACKAGE_OPTIONS = wordSet(
  '--filter -F -C --dir --prefix --workspace --cwd -d --working-dir --loglevel --reporter',
);
const NPM_OPTIONS = new Set([...PACKAGE_OPTIONS, '-w']);
const RUN_WORDS = wordSet('run run-script run-many affected task r recursive workspace workspaces foreach');
const TASK_RUNNERS = wordSet(
  'make gmake just task rake mise turbo nx lerna moon poe invoke mage melos gulp grunt hatch pixi vp',
);
const TASK_OPTIONS = wordSet('-C -f --file -d --dir --directory --justfile --filter -F --scope --cd -p --projects');
const MAKES = wordSet('make gmake');
const INTERPRETERS = wordSet(
  'node tsx ts-node bun deno python py bash sh zsh ruby php perl rscript pwsh powershell elixir julia lua',
);
const INTERPRETER_OPTIONS = wordSet('-r --require --import --loader --env-file -I -W -X -ExecutionPolicy');

/** The package scripts or tasks that a step runs by name: `test:unit`, `deploy`. */
export function tasksOf(step: Step): string[] {
  // `bun` also takes a file or code in the place of a name.
  return namesOf(step).filter((name) => /^[\w:-]+$/.test(name));
}

function namesOf({ program, args }: Step): string[] {
  if (PACKAGE_MANAGERS.has(program) || program === 'deno') {
    const operands = operandsOf(args, program === 'npm' ? NPM_OPTIONS : PACKAGE_OPTIONS);
    // `yarn workspace api test`
    const at = operands.findIndex((word, index) => !RUN_WORDS.has(word) && operands[index - 1] !== 'workspace');
    const needsRun = program === 'npm' || program === 'deno' || operands[0] === 'ci';
    return at > 0 || (at === 0 && !needsRun) ? operands.slice(at, at + 1) : [];
  }
  if (!TASK_RUNNERS.has(program) || hasOption(args, '-n', '--list', '-l', '--show', '--dry', '--summary', '-T'))
    return [];
  const names = operandsOf(args, TASK_OPTIONS).filter((word) => !RUN_WORDS.has(word) && !/=|^\d+$/.test(word));
  if (MAKES.has(program)) return names.length ? names : ['build'];
  return program === 'nx' ? [...valuesOf(args, '-t', '--target'), ...names.slice(0, 1)] : names.slice(0, 1);
}

/** The file that a step runs, directly or through an interpreter. */
export function scriptFileOf({ program, path, args }: Step): string | undefined {
  if (!INTERPRETERS.has(program)) return /[/\\]/.test(path) && !/^\/(?:usr\/)?bin\//.test(path) ? path : undefined;
  const rest = afterOptions(args[0] === 'run' ? args.slice(1) : args, INTERPRETER_OPTIONS);
  const isInline = hasOption(
    args.slice(0, args.length - rest.length),
    '-e',
    '-c',
    '-p',
    '-n',
    '-l',
    '--eval',
    '--check',
  );
  return !isInline && /[./]/.test(rest[0] ?? '') ? rest[0] : undefined;
}

/** The lower-case words of a task's or file's name. */
export function nameParts(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

export function stemOf(file: string): string {
  return programOf(file).replace(/\.\w+$/, '');
}

/** The folder that git works in, after its own `-C`. */
export function gitFolderOf({ args, folder }: Step): string {
  return valuesOf(args.slice(0, args.length - gitWords(args).length), '-C').reduce(resolvePath, folder);
}

/** The folder as the line names it, if only the shell could work it out. */
export function computedFolderOf({ program, args, unexpanded, computedFolder }: Step): string | undefined {
  const own = program === 'git' ? valuesOf(args.slice(0, args.length - gitWords(args).length), '-C') : [];
  return own.findLast((folder) => unexpanded.has(folder)) ?? computedFolder;
}

const GIT_OPTIONS = wordSet('-C -c --git-dir --work-tree');

/** Git's subcommand and its arguments. */
export function gitWords(args: string[]): string[] {
  return afterOptions(args, GIT_OPTIONS);
}
