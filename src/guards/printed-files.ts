import { cmdletPaths, filesAmong } from '../shell/files/paths.ts';
import { hasOption, operandsOf, valuesOf, wordSet } from '../shell/syntax/arguments.ts';
import { type Step, sends } from '../shell/syntax/step.ts';
import { PRINTERS } from './concerns.ts';

const PRINTING = wordSet(PRINTERS);
const PASSING = wordSet('tee uniq column tr select-object');
export const SEARCHERS = wordSet('grep egrep rg');
const SEARCH_OPTIONS = wordSet(`-e --regexp -f --file -A -B -C -m --max-count -g --glob --iglob -t --type -T --include
  --exclude --exclude-dir --ignore-file --context`);
const SCRIPT_OPTIONS = wordSet('-e --expression');

export interface Printed {
  path: string;
  /** Set for a search that shows only the lines holding one of these words, in any case. */
  linesWith?: string[];
}

/** The files whose contents a step would put before the model. */
export function printedFiles(step: Step): Printed[] {
  const parts = [step, ...step.pipedTo];
  const isShown = parts.every(
    (part) => !sends(part, 'out') && (showsInput(part) || (part !== step && PASSING.has(part.program))),
  );
  if (step.captured || !isShown) return [];
  const redirected = step.redirections.filter(({ stream }) => stream === 'in').map(({ target }) => target);
  return filesAmong(step, [...fileWords(step), ...redirected]).map((path) => ({
    path,
    linesWith: searchedWords(step),
  }));
}

function patternsOf(args: string[]): string[] {
  const given = valuesOf(args, '-e', '--regexp');
  return given.length > 0 ? given : operandsOf(args, SEARCH_OPTIONS).slice(0, 1);
}

function searchedWords({ program, args }: Step): string[] | undefined {
  if (!SEARCHERS.has(program) || args.some((word) => word.startsWith('-') && !/^-[EFHehinrsw]+$/.test(word)))
    return undefined;
  const words = patternsOf(args)
    .flatMap((pattern) => pattern.split(/\\?\|/))
    .map((word) => word.replace(/^\^/, '').toLowerCase());
  return words.every((word) => /^[\w=-]+$/.test(word)) ? words : undefined;
}

/** False for a step that counts, lists or tests, or that keeps only the names of `NAME=value` lines. */
function showsInput({ program, args }: Step): boolean {
  if (SEARCHERS.has(program)) {
    const flags = args.filter((word) => /^-[a-zA-Z]+$/.test(word)).join('');
    const summarises = hasOption(
      args,
      '--count',
      '--quiet',
      '--files',
      '--files-with-matches',
      '--files-without-match',
    );
    const namesOnly = flags.includes('o') && !/=[^\]]|\.[*+]|\\S/.test(patternsOf(args).join('|'));
    return !(summarises || namesOnly || (program === 'rg' ? /[clq]/ : /[clLq]/).test(flags));
  }
  // A substitution is how people mask values.
  if (program === 'sed') return !args.some((word) => /^-[a-zA-Z]?i|^--in-place|(?:^|[;/ ])s[/|#]/.test(word));
  if (program === 'cut') return !/(?:^| )-f ?1(?: |$)/.test(args.join(' '));
  if (program === 'jq' || program === 'yq') return (operandsOf(args)[0] ?? '.') === '.';
  if (program === 'diff') return !hasOption(args, '-q', '--brief');
  return PRINTING.has(program);
}

function fileWords({ program, args }: Step): string[] {
  if (program === 'get-content' || program === 'gc') return cmdletPaths(args);
  if (!SEARCHERS.has(program) && program !== 'sed') return operandsOf(args, wordSet(program === 'sort' ? '-o' : ''));
  const hasScript = valuesOf(args, '-e', '-f', '--regexp', '--expression').length > 0;
  return operandsOf(args, program === 'sed' ? SCRIPT_OPTIONS : SEARCH_OPTIONS).slice(hasScript ? 0 : 1);
}
