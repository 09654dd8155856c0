// The words of one step that may name a file.
import { posix } from 'node:path';
import { operandsOf } from '../../shell/syntax/arguments.ts';
import type { Step } from '../../shell/syntax/step.ts';
import { wordSet } from '../../text/word-set.ts';
import { handsOver } from './harmless.ts';
import { searchOf } from './searches.ts';

const INTERPRETERS = wordSet('python py node bun deno tsx ts-node ruby perl php lua rscript osascript');
const CODE_OPTION = /^(?:-[a-zA-Z]{0,3}[ceEpr]|--eval|--print|eval)$/;
const STRING = /(['"`])<?([^\s'"`]{1,300})\1/g;
const COMMAND_STRING =
  /\b(?:system|popen|exec(?:Sync)?|shell_exec|run|check_output|getoutput)\(\s*(['"`])(.{1,300}?)\1/g;
/** What stands before and after a name that code only tests for, loads, writes or replaces. */
const HARMLESS_BEFORE =
  /(?:exists\w*|exist\?|isfile|stat\w*|load_?(?:dotenv|envfile)|config|(?:write|append|copy)\w*|replace|(?:starts|ends)with|includes)\(\s*(?:\{?\s*\w*path\s*[:=]\s*)?$/i;
const HARMLESS_AFTER = /^(?:\)\.(?:exists|is_file|write_text)\(|, *['"][wa]| (?:not )?in )/;

export function namesIn(step: Step): string[] {
  const redirected = step.redirections.filter(({ stream }) => stream === 'in').map(({ target }) => target);
  return [...redirected, ...argumentNames(step)];
}

function argumentNames(step: Step): string[] {
  const { program, args, input } = step;
  if (program === 'find') return foundBy(args);
  if (program === 'fd') return operandsOf(args, wordSet('-t -e -E -d')).map((word) => word.replace(/[\\^$]/g, ''));
  const search = searchOf(step);
  if (search) return [...search.files, ...below(search.files, search.included ?? [])];
  // A string by itself in PowerShell's brackets is an argument: `[IO.File]::ReadAllText('.env')`.
  if (step.captured && args.length === 0) return [step.path];
  const isInterpreter = INTERPRETERS.has(program);
  const words = args.flatMap((word, index) => {
    const before = args[index - 1] ?? '';
    if (isInterpreter && CODE_OPTION.test(before)) return namesInCode(word);
    // A star in quotes means "all" of whatever the program deals in.
    if (/^\*+$/.test(word) && !step.unexpanded.has(word)) return [];
    const [, option, value] = /^([\w.-]+)=(.*)$/s.exec(word) ?? [];
    if (handsOver(program, option ?? '') || (before.startsWith('-') && handsOver(program, before))) return [];
    return value ?? (word.startsWith('-') ? [] : word);
  });
  const code = isInterpreter ? (input?.text ?? '') : '';
  return [...words.flatMap((word) => pathIn(word, program)), ...namesInCode(code)];
}

/** The path in `@body.json`, `file:///a` and git's `HEAD:a`. An address, or git's `:!a`, has none. */
function pathIn(word: string, program: string): string[] {
  if (/^(?!file:)[a-z]+:\/\/|^:(?:[!^]|\(exclude)/.test(word)) return [];
  return [word.replace(program === 'git' ? /^(?![A-Za-z]:[/\\])[^:\s]*:(?:\d:)?/ : /^(?:@|file:\/\/)/, '')];
}

/** In code, a file's name is a whole string, or a word of a command that it runs. `import.meta.env` is neither. */
function namesInCode(code: string): string[] {
  const strings = Array.from(code.matchAll(STRING)).flatMap(({ 0: whole, 2: name = '', index }) => {
    const [before, after] = [code.slice(Math.max(0, index - 40), index), code.substr(index + whole.length, 20)];
    // Stars in code are mostly not wildcards.
    return HARMLESS_BEFORE.test(before) || HARMLESS_AFTER.test(after) || !/\w/.test(name) ? [] : name;
  });
  return [...strings, ...Array.from(code.matchAll(COMMAND_STRING)).flatMap(([, , line = '']) => line.split(' '))];
}

function foundBy(args: string[]): string[] {
  const end = args.findIndex((word) => /^[-!(]/.test(word));
  const folders = end < 0 ? args : args.slice(0, end);
  const patterns = args.filter(
    (_, index) =>
      /^-i?(?:name|path)$/.test(args[index - 1] ?? '') &&
      !/^(?:!|-not)$/.test(args[index - 2] ?? '') &&
      args[index + 1] !== '-prune',
  );
  return patterns.length > 0 ? below(folders, patterns) : folders;
}

/** A pattern that applies at any depth is judged by what it names at the top. */
function below(folders: string[], patterns: string[]): string[] {
  return (folders.length > 0 ? folders : ['.']).flatMap((folder) =>
    patterns.map((pattern) => posix.join(folder, pattern.replace(/^\*+\//, ''))),
  );
}
