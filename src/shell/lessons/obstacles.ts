// Failures that are about how a command was typed or where it ran, and not about the code that it was run on.
import type { Obstacle } from '../effects.ts';
import { tasksOf } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';
import { isPlain } from './programs.ts';

export interface Obstruction {
  obstacle: Obstacle;
  error: string;
  /** The word of the command that the error names. */
  culprit?: string;
}

/** Programs complain of their arguments at once. Further down, the words are likelier to be quoted from a file. */
const FIRST_LINES = 6;

/** As bash, dash, zsh, env, PowerShell and cmd put it. */
const NO_PROGRAM =
  /(?:sh(?:\.exe)?|\(eval\)|^env):(?: line)?(?: ?\d+:)? (?:(?:command not found|no such file or directory): (\S+)|[‘']?([^\s:'’]+)[’']?: (?:command not found|not found|No such file or directory))$|'(\S+)' is not recognized as /;
const NO_SCRIPT =
  /missing script|no such (?:script|task)|no task \S+ found|No rule to make target|(?:command|script|task) (?:\S+ )?not found|(?:couldn't|could not) find a script|does not (?:contain recipe|exist)|know how to build task/i;
const USAGE =
  /\b(?:unknown|unrecogni[sz]ed|invalid|illegal|unexpected|unsupported|no such|bad) (?:\w+ )?(?:option|flag|argument|switch|(?:sub)?command|field|choice|parameter)|flag provided but not defined|is not a \w+ command|parameter cannot be found/i;
const BY_SIGN: [Obstacle, RegExp][] = [
  [
    'dependency',
    /No module named|Cannot find (?:module|package) '[^./]|could not determine executable|Failed to spawn/,
  ],
  [
    'folder',
    /Could not read package\.json|ENOENT.*package\.json|ERR_PNPM_NO_(?:IMPORTER|PKG)_MANIFEST|find a package\.json|cannot find main module|go\.mod file not found|does not contain main module|could not find `Cargo\.toml`|not a git repository|no configuration file provided|no makefile found|no POM in this directory|Could not locate Gemfile|find a pyproject\.toml|can't open file '.*manage\.py/i,
  ],
  [
    'setup',
    /build constraints exclude all|matched no packages|externally-managed-environment|\b[A-Z]+_[A-Z_]+\b.{0,30}(?:not set|not defined|is required|must be set)|(?:[Mm]issing|KeyError:|variable not found:).{0,40}\b[A-Z]+_[A-Z_]+\b|requires the features|[Oo]peration not permitted|Read-only file system/,
  ],
  [
    'route',
    /\bHTTP(?:\/[\d.]+)? 40[45]\b|returned error: 40[45]|\b40[45]:? (?:page )?(?:Not Found|Method Not)|Cannot (?:GET|POST|PUT|PATCH|DELETE) \/|^\{"\w+": ?"Not Found"\}/i,
  ],
];

/** A quick look, which every obstacle that comes with a good exit status passes. */
export const MAY_BE_OBSTACLE = new RegExp(
  [NO_SCRIPT, USAGE, ...BY_SIGN.map(([, sign]) => sign)].map(({ source }) => source).join('|') +
    '|not found|no such file|not recognized',
  'im',
);

function mentions(line: string, word: string): boolean {
  return line.split(/[^\w:./@-]+/).some((own) => own === word || own.replace(/[.:]+$/, '') === word);
}

/** The option, subcommand or field that a line names. Some programs name an option without its dashes. */
function argumentIn(line: string, { program, args }: Step): string | undefined {
  const said = line.replace(/option -- '?(\w)'?$/, '-$1').replace(/ for ["'].*/, '');
  const words = args.flatMap((word) => (/\s/.test(word) ? [] : word.replace(/^(-[^=]+)=.*/, '$1').split(',')));
  const named = words.filter((word) => /^-{0,2}\w[\w:.-]*$/.test(word) && word !== program);
  const letter = / -(\w)$/.exec(said)?.[1];
  return (
    named.find((word) => word.startsWith('-') && (mentions(said, word) || mentions(said, word.slice(1)))) ??
    named.find((word) => letter && /^-\w{2,4}$/.test(word) && word.includes(letter)) ??
    named.findLast((word) => mentions(said.slice(Math.max(0, said.search(/["'`‘]|: \S+$/))), word))
  );
}

/** Markdown in double quotes is the usual cause. The command itself may end well, with its text mangled. */
export function misquotingOf({ unexpanded }: Step, output: string): Obstruction | undefined {
  const texts = [...unexpanded].filter((word) => word.includes('`') && /\s/.test(word.replace(/`[^`]*`/g, '')));
  if (texts.length === 0) return undefined;
  const error = output.split('\n', 100).find((line) => {
    const name = NO_PROGRAM.exec(line)?.slice(1).find(Boolean);
    return name && texts.some((text) => text.includes(`\`${name}`));
  });
  return error ? { obstacle: 'quoting', error } : undefined;
}

function missingProgram(step: Step, lines: string[], exitCode: number | undefined): Obstruction | undefined {
  const first = step.wrappers[0] ?? step.path;
  for (const error of lines) {
    const name = NO_PROGRAM.exec(error)?.slice(1).find(Boolean);
    // The status of 127 means the same in every language.
    const isOwn = name
      ? name === first
      : exitCode === 127 && /sh: /.test(error) && error.includes(` ${first}${error.includes(' : ') ? ' :' : ':'}`);
    if (isOwn) return { obstacle: 'program', error, culprit: first };
  }
  return undefined;
}

/**
 * What kept a step from doing its work, by the `lines` that it may have printed. `exitCode` is given if the step is known
 * to have failed. `isAlone` says that no other step is likely to have printed them.
 */
export function obstructionOf(
  step: Step,
  lines: string[],
  exitCode: number | undefined,
  isAlone: boolean,
): Obstruction | undefined {
  const missing = missingProgram(step, lines, exitCode);
  if (missing) return missing;
  const plain = isPlain(step);
  const [task] = tasksOf(step);
  for (const error of lines.slice(0, FIRST_LINES)) {
    if (plain && !error.startsWith(`${step.program}: `)) continue;
    if (task && NO_SCRIPT.test(error) && mentions(error, task)) return { obstacle: 'script', error, culprit: task };
    const culprit = USAGE.test(error) ? argumentIn(error, step) : undefined;
    if (culprit && (isAlone || plain || exitCode)) return { obstacle: 'usage', error, culprit };
  }
  if (plain || !(isAlone || exitCode)) return undefined;
  const needed = lines.find((line) => NO_PROGRAM.test(line) && (exitCode === 127 || /command not found/.test(line)));
  if (needed) return { obstacle: 'dependency', error: needed };
  for (const [obstacle, sign] of BY_SIGN) {
    const error = (exitCode ? lines : lines.slice(0, FIRST_LINES)).find((line) => sign.test(line));
    if (error) return { obstacle, error };
  }
  // The usual statuses of a usage error, for a message in any language.
  const [error = ''] = lines;
  const culprit = exitCode === 2 || exitCode === 64 || exitCode === 129 ? argumentIn(error, step) : undefined;
  return culprit?.startsWith('-') ? { obstacle: 'usage', error, culprit } : undefined;
}
