// Reads the commands that pick lines or fields: which words are files, and how little of them comes out.
import { hasOption, operandsOf, valuesOf } from '../../shell/syntax/arguments.ts';
import { gitWords } from '../../shell/syntax/scripts.ts';
import type { Step } from '../../shell/syntax/step.ts';
import { wordSet } from '../../text/word-set.ts';

export const SEARCHERS = wordSet('grep egrep fgrep rg ag ack');
const SEARCH_OPTIONS = wordSet(`-e --regexp -f --file -A -B -C -m --max-count -g --glob --iglob -t --type -T --type-not
  --include --exclude --exclude-dir --ignore --ignore-dir --ignore-file --context --after-context --before-context
  -d --max-depth --max-filesize -M --max-columns -j --threads --sort --sortr --replace`);
const CMDLET_OPTIONS = wordSet('-pattern -context -encoding -exclude');
const SCRIPTED: Record<string, ReadonlySet<string>> = {
  sed: wordSet('-e --expression -f'),
  awk: wordSet('-F -v -f'),
  jq: wordSet('-f --indent'),
};
const ALIASES: Record<string, string> = { gsed: 'sed', gawk: 'awk', mawk: 'awk', yq: 'jq', sls: 'select-string' };

/** Patterns that mean the same to JavaScript and to grep, once the escapes of a basic expression are off. */
const PORTABLE = /^(?:[\w =:"'/@#,^$|().*+?[\]-]|\\[bsw.])+$/;
/** `=.*` after nothing but a pattern for any name, replaced by text that does not bring the value back. */
const MASKS_VALUES = /^s([/|#])\^?(?:[()\\*+]|\[[^\]]+\]|\\w)*=[\\)]*\.\\?[*+]\$?\1(?:[^&\\]|\\1)*?\1g?$/;

export interface Search {
  /** The words that may name files. */
  files: string[];
  /** Patterns for the names of the files that it searches. */
  included?: string[];
  /** It gives only a count, a status or file names. */
  summarises?: boolean;
  /** Of each `NAME=value` it gives only the name. */
  namesOnly?: boolean;
  /** It shows no line that does not match this. */
  pattern?: RegExp;
  /** The lines that it shows are as they came. */
  keepsLines?: boolean;
}

export function searchOf({ program, args }: Step): Search | undefined {
  const name = Object.hasOwn(ALIASES, program) ? (ALIASES[program] ?? '') : program;
  if (SEARCHERS.has(name)) return grep(name, args);
  if (name === 'git' && gitWords(args)[0] === 'grep') return grep('grep', gitWords(args).slice(1));
  if (name === 'select-string') return selectString(args);
  if (name === 'findstr') return findstr(args);
  if (name === 'cut') return { files: operandsOf(args), namesOnly: isFirstField(args) };
  return Object.hasOwn(SCRIPTED, name) ? scripted(name, args) : undefined;
}

function expressionOf(patterns: string[], ignoresCase: boolean): RegExp | undefined {
  const source = patterns.join('|').replace(/\\([|()+?])/g, '$1');
  // A POSIX class has no equal, and a variable could hold any pattern.
  if (!PORTABLE.test(source) || /\[:|\$[\w(]/.test(source)) return undefined;
  try {
    return new RegExp(source, ignoresCase ? 'i' : '');
  } catch {
    return undefined;
  }
}

function grep(program: string, words: string[]): Search {
  // `-ie NAME` and `-m1` as separate words.
  const args = words.flatMap((word) => {
    const [, flags, number] = /^-([a-zA-Z]*)(\d*)$/.exec(word) ?? [];
    if (flags === undefined) return word;
    return [...Array.from(flags || 'C', (flag) => `-${flag}`), ...(number ? [number] : [])];
  });
  const has = (options: string): boolean => hasOption(args, ...options.split(' '));
  const given = valuesOf(args, '-e', '--regexp');
  const operands = operandsOf(args, SEARCH_OPTIONS);
  const patterns = given.length > 0 || has('-f --file') ? given : operands.splice(0, 1);
  const showsOthers = has(
    '-v --invert-match -A -B -C --context --after-context --before-context -f --file -z --null-data -U --multiline --passthru',
  );
  const ignoresCase = has('-i --ignore-case -S --smart-case') || program === 'ag';
  return {
    files: operands,
    included: valuesOf(args, '--include', '-g', '--glob', '--iglob').filter((glob) => !glob.startsWith('!')),
    summarises:
      has('-c -l -q --count --count-matches --quiet --silent --files --files-with-matches --files-without-match') ||
      has(program === 'rg' ? '--type-list' : '-L --name-only'),
    namesOnly: has('-o --only-matching') && patterns.every(matchesOnlyNames),
    pattern: showsOthers ? undefined : expressionOf(patterns, ignoresCase),
    keepsLines: !has('-o --only-matching --replace'),
  };
}

/** `^[A-Z_]*=` or `^[^=]+`: it starts with the line or ends at `=`, and nothing in it can cross an `=`. */
function matchesOnlyNames(pattern: string): boolean {
  const name = pattern.replace(/\[\^#?=#?\]/g, 'x').replace(/=$|\(\?==\)$/, '');
  return /^\^|=$/.test(pattern) && !/[=.]|\[\^|\\[SWDK]|\[:(?:print|graph|punct)/.test(name);
}

function selectString(args: string[]): Search {
  const lowered = args.map((word) => (word.startsWith('-') ? word.toLowerCase() : word));
  const given = valuesOf(lowered, '-pattern');
  const operands = operandsOf(lowered, CMDLET_OPTIONS);
  const [path] = valuesOf(lowered, '-path', '-literalpath');
  const patterns = given.length > 0 ? given : operands.filter((word) => word !== path).slice(0, 1);
  const choices = patterns.flatMap((pattern) => pattern.split(',')).filter(Boolean);
  return {
    files: operands.filter((word) => word === path || !patterns.includes(word)),
    summarises: lowered.includes('-quiet'),
    pattern: hasOption(lowered, '-notmatch', '-context') ? undefined : expressionOf(choices, true),
  };
}

function findstr(args: string[]): Search {
  const flags = args.filter((word) => /^\/[a-z]$/i.test(word)).map((word) => word.toLowerCase());
  const operands = args.filter((word) => !/^\/[a-z](?::|$)/i.test(word));
  const given = args.filter((word) => /^\/c:/i.test(word)).map((word) => word.slice(3));
  const patterns = given.length > 0 ? given : operands.splice(0, 1).flatMap((words) => words.split(' '));
  return {
    files: operands,
    summarises: flags.includes('/m'),
    pattern: flags.includes('/v') ? undefined : expressionOf(patterns, flags.includes('/i')),
  };
}

function isFirstField(args: string[]): boolean {
  return (
    /^(?=.*(?:-d|--delimiter)[ =]?=)(?=.*(?:-f|--fields)[ =]?1(?: |$))/.test(args.join(' ')) &&
    !args.includes('--complement')
  );
}

function scripted(program: string, args: string[]): Search {
  const operands = operandsOf(args, SCRIPTED[program]).filter((word) => word !== '');
  const given = program === 'sed' ? valuesOf(args, '-e', '--expression') : [];
  // yq can do without a script.
  const hasNone =
    args.includes('-f') ||
    given.length > 0 ||
    (program === 'jq' && /^[^\s|]*\w\.(?:json|ya?ml)$/.test(operands[0] ?? ''));
  const script = (hasNone ? given : operands.splice(0, 1)).join(';').trim();
  return { files: operands, ...(program === 'sed' ? sed : program === 'awk' ? awk : jq)(script, args) };
}

function sed(script: string, args: string[]): Omit<Search, 'files'> {
  if (args.some((word) => /^-[nEr]*i|^--in-place/.test(word))) return { summarises: true };
  const isQuiet = args.some((word) => /^-[Er]*n[Ere]*$/.test(word));
  const [, address, replaced] = /^(?:\/([^/]+)\/ ?p|s\/([^/]+)\/[^/]*\/p)$/.exec(script) ?? [];
  const picked = isQuiet && (address ?? replaced);
  const commands = script.split(/ *; */).filter((command) => !/^\/[^/]*\/d$/.test(command));
  return {
    namesOnly: MASKS_VALUES.test(commands[0] ?? ''),
    pattern: picked ? expressionOf([picked], false) : undefined,
  };
}

function awk(script: string, args: string[]): Omit<Search, 'files'> {
  const [, matched, equal] =
    /^(?:\/([^/]+)\/|\$1 *== *"(\w+)") *(?:\{ *print[ $\d,]*(?:; *exit *)?\})?$/.exec(script) ?? [];
  const picked = matched ?? equal;
  const action = /^[^{]*\{ *(print[^}]*)\}$/.exec(script)?.[1]?.replace(/length\(\$\d\)/g, '');
  return {
    namesOnly: /-F ?=(?: |$)/.test(args.join(' ')) && action?.includes('$1') && !/\$(?!1\b)|;/.test(action),
    pattern: picked ? expressionOf([picked], false) : undefined,
  };
}

function jq(script: string, args: string[]): Omit<Search, 'files'> {
  if (hasOption(args, '-i', '--inplace')) return { summarises: true };
  const field = /^(?:\.\w+)*\.(\w+)$/.exec(script)?.[1];
  return {
    summarises: /^(?:[\w.[\]]+ *\| *)?(?:keys(?:_unsorted)?(?:\[\])?|length|type|empty|has\("[^"]*"\))$/.test(script),
    pattern: field ? new RegExp(`\\b${field}"? *:`) : undefined,
  };
}
