import { wordSet } from '../../text/word-set.ts';
import { CHECK_KINDS, type CheckKind, type ExtraCommands } from '../effects.ts';
import { afterOptions } from '../syntax/arguments.ts';
import { isRehearsal, matcherOf, startsWith } from '../syntax/command-table.ts';
import { nameParts, scriptFileOf, stemOf, tasksOf } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';
import { CHECK_NAMES, CHECKS, NOT_CHECK_NAMES, VERSION_BY_V } from './table.ts';

export interface CheckStep {
  step: Step;
  kind: CheckKind;
  /** A script of the project's own, which may run anything and print anything. */
  scripted: boolean;
}

const inTable = matcherOf(CHECK_KINDS, CHECKS);
const NAMES = CHECK_NAMES.map(([kind, words]) => ({ kind, words: wordSet(words) }));
const NOT_CHECK = wordSet(NOT_CHECK_NAMES);
const RUNS_TOOLS = wordSet('pnpm yarn bun php');
const NO_VERDICT =
  /^--(?:list(?:-?tests|FilesOnly|-(?!different)[a-z-]+)?|collect-only|co|show-?(?:config|settings|files|cops|only)|print(?:-config|=.*)?|env-info|(?:verbose-|numeric-)version|generate-\w*(?:rcfile|config)\w*|clear-?cache|init|watch(?:All)?(?:=true)?|ui|fixtures|markers|explain)$/i;
const SHORT_VERSION = wordSet(VERSION_BY_V);
const TEST_FILE = /^(?:run[-_]?(?:all[-_]?)?)?tests?$|^test[-_]|[._-](?:test|spec)s?$/;
const SHELL_SCRIPT = /(?:\.(?:sh|bash|ps1|bat|cmd)|[/\\][\w-]+)$/;

export function checkOf(step: Step, extra: ExtraCommands): CheckStep | undefined {
  const own = extra.checks.find((command) => startsWith(step, command));
  const direct = inTable(step) ?? toolKind(step);
  const kind =
    direct ?? tasksOf(step).map(kindByName).find(Boolean) ?? fileKind(step) ?? (own && (kindByName(own) ?? 'test'));
  if (!kind || isRehearsal(step) || givesNoVerdict(step)) return undefined;
  return { step, kind, scripted: !direct || step.program === 'npm' };
}

/** It asks the tool about itself, lists what would run, or never ends. */
function givesNoVerdict({ program, args }: Step): boolean {
  if (args.some((word) => NO_VERDICT.test(word)) || args[0] === 'version') return true;
  if (program === 'ctest') return args.includes('-N');
  const flags = args.filter((word) => word.startsWith('-')).join('');
  const tool = RUNS_TOOLS.has(program) ? (args[0] ?? '') : program;
  // Maven prints its version and goes on.
  if (/^(?:-v)?-v?V[vV]?(?:-v)?$/.test(flags)) return !program.startsWith('mvn');
  return flags === '-v' && SHORT_VERSION.has(tool);
}

/** `yarn jest`, `php vendor/bin/phpunit` */
function toolKind({ program, args }: Step): CheckKind | undefined {
  if (!RUNS_TOOLS.has(program)) return undefined;
  const [tool = '', ...rest] = afterOptions(args, wordSet('--filter -F -C --dir --cwd -d'));
  return inTable({ program: stemOf(tool), args: rest });
}

function kindByName(name: string): CheckKind | undefined {
  const parts = nameParts(name);
  if (parts.some((part) => NOT_CHECK.has(part))) return undefined;
  // `test:types` checks types, but `build:types` builds.
  if (parts[0] === 'build') return 'build';
  return NAMES.find(({ words }) => parts.some((part) => words.has(part)))?.kind;
}

function fileKind(step: Step): CheckKind | undefined {
  const file = scriptFileOf(step);
  if (!file) return undefined;
  const stem = stemOf(file);
  if (TEST_FILE.test(stem)) return 'test';
  return SHELL_SCRIPT.test(file.slice(-200)) && nameParts(stem).length <= 2 ? kindByName(stem) : undefined;
}
