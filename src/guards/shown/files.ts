// The files that a command line may put before the model: each one that it names, unless the use is harmless.

import { existsSync } from 'node:fs';
import { expandHome } from '../../disk/real-path.ts';
import type { ShellCommand } from '../../shell/effects.ts';
import { parseLine } from '../../shell/syntax/parse-line.ts';
import { gitFolderOf, gitWords } from '../../shell/syntax/scripts.ts';
import type { Step } from '../../shell/syntax/step.ts';
import { resolvePath } from '../../text/paths.ts';
import { wordSet } from '../../text/word-set.ts';
import type { Expand } from '../wildcards.ts';
import { ECHOES, isHarmless, LISTERS, swallows } from './harmless.ts';
import { namesIn } from './names.ts';
import { withNested } from './nested.ts';
import { searchOf } from './searches.ts';

/** How much of a file is left by the time it is shown. */
export interface View {
  /** Only lines that match all of these. */
  searches: RegExp[];
  namesOnly: boolean;
}

export interface Shown {
  path: string;
  /** In a container, on another machine or in an unknown folder, so not the file at `path` here. */
  elsewhere?: boolean;
  /** Without one, all of the file is shown. */
  view?: View;
}

interface Line {
  steps: Step[];
  /** The words that each variable of a loop stands for. */
  lists: Map<string, string[]>;
}

const KEEP_LINES = wordSet('cat head tail sort uniq tac get-content gc type select-object');
/** They take the names of files from a pipe, one at a time. */
const LOOPS = wordSet('read foreach-object foreach %');
const READ_PIPED_FILES = wordSet('get-content gc select-string sls');
const LOOP_LIST = /\bfor\s+(\w+)\s+in\s+([^;\n]+)|\bforeach\s*\(\$(\w+)\s+in\s+([^{\n]+)\)/gi;
const SUBSTITUTION = /[$<]\(|`/;
const VARIABLE = /\$\{?(\w+)\}?/;

export function shownFiles(command: ShellCommand, parsed: Step[], expand: Expand): Shown[] {
  const line: Line = { steps: parsed.flatMap((step) => withNested(step)), lists: listsIn(command) };
  return line.steps.flatMap((step) => {
    const view = isHarmless(step) ? undefined : viewAfter(step, line);
    if (!view) return [];
    const words = wordsOf(step, line).flatMap((word) => (command.dialect === 'powershell' ? word.split(',') : word));
    // The parser cannot know which files xargs is given, but they are on this disk.
    const elsewhere = step.adrift && !step.wrappers.includes('xargs');
    const folder = step.program === 'git' ? gitFolderOf(step) : step.folder;
    return [...new Set(words)]
      .flatMap((word) => pathsOf(word, folder, expand))
      .map((path) => ({ path, elsewhere, view }));
  });
}

function pathsOf(word: string, folder: string, expand: Expand): string[] {
  const matches = expand(word, folder);
  if (matches.length > 0) return matches.map((match) => resolvePath(folder, match));
  // A wildcard that matches nothing here is judged by what it spells out.
  const name = word.replace(/\*/g, '');
  const path = resolvePath(folder, name);
  // A plain word is as likely a subcommand, and words with spaces a message, unless there is such a file.
  const isDoubtful = /^[a-z-]*$/i.test(name) || (/\s/.test(name) && !/^(?:[/~$]|\.\/|[A-Za-z]:).*$/.test(name));
  return name === '' || (isDoubtful && !existsSync(expandHome(path))) ? [] : [path];
}

/** Follows a step's output through its pipeline. Undefined if nothing of it is shown. */
function viewAfter(step: Step, line: Line): View | undefined {
  const parts = [step, ...step.pipedTo];
  if (parts.some(swallows) || (step.captured && !isPassedOn(step, line))) return undefined;
  const view: View = { searches: [], namesOnly: false };
  for (const part of parts) {
    const search = searchOf(part);
    if (search?.pattern) view.searches.push(search.pattern);
    view.namesOnly ||= search?.namesOnly === true;
    // Once lines are joined or rewritten, a later search says nothing about the file's own.
    const showsBlob =
      part.program === 'git' && gitWords(part.args)[0] === 'show' && part.args.some((word) => word.includes(':'));
    if (!(search?.keepsLines || KEEP_LINES.has(part.program) || showsBlob)) break;
  }
  return view;
}

/** Whether the word is a substitution that runs the step. The parser keeps only its text. */
function runs(word: string, { path, args }: Step): boolean {
  if (!SUBSTITUTION.test(word) || !word.includes(path)) return false;
  return VARIABLE.test(word) || args.every((arg) => /['"\\]/.test(arg) || word.replace(/['"\\]/g, '').includes(arg));
}

/** A substitution that fills a variable or an argument loads the text. One that is echoed, or read as a file, shows it. */
function isPassedOn(inner: Step, line: Line): boolean {
  const later = line.steps.slice(line.steps.indexOf(inner) + 1);
  const shows = (outer: Step, word: string): boolean => {
    if (/\)\.(?:count|length)$/i.test(word)) return false;
    // PowerShell's brackets and blocks give their value to whatever is around them.
    const isRead = /<\(|\$\((?:while )?_;/.test(word) || word === outer.input?.text;
    return (
      ECHOES.has(outer.program) ||
      (word === outer.path && outer.wrappers.length === 0) ||
      (isRead && !isHarmless(outer))
    );
  };
  const outer = later.filter((step) =>
    [step.path, ...namesIn(step), ...step.args, step.input?.text ?? ''].some(
      (word) => runs(word, inner) && shows(step, word),
    ),
  );
  // Of nested substitutions, the outermost decides.
  return outer.some((step) => !step.captured && ![step, ...step.pipedTo].some(swallows));
}

/** The step's own words, with those that a loop, a substitution or a pipe hands to it. */
function wordsOf(step: Step, line: Line): string[] {
  const earlier = line.steps.slice(0, line.steps.indexOf(step));
  const own = namesIn(step);
  const handed = own.flatMap((word) => {
    const [variable = '', name = ''] = VARIABLE.exec(word) ?? [];
    const looped = (line.lists.get(name) ?? []).map((item) => word.replace(variable, () => item));
    return [...looped, ...earlier.filter((inner) => inner.captured && runs(word, inner)).flatMap(listedBy)];
  });
  const takesNames = (part: Step): boolean =>
    part.wrappers.includes('xargs') || LOOPS.has(part.program) || READ_PIPED_FILES.has(part.program);
  const isFed =
    step.wrappers.includes('xargs') ||
    (READ_PIPED_FILES.has(step.program) && step.pipedFrom) ||
    (step.repeated && own.some((word) => !line.lists.has(VARIABLE.exec(word)?.[1] ?? '') && word.startsWith('$')));
  const feeder = isFed ? earlier.findLast((part) => !part.pipedFrom && part.pipedTo.some(takesNames)) : undefined;
  return [...own, ...handed, ...(feeder ? listedBy(feeder) : [])];
}

function listedBy(step: Step): string[] {
  const { program, args } = step;
  const lists =
    LISTERS.has(program) || ECHOES.has(program) || gitWords(args)[0] === 'ls-files' || searchOf(step)?.summarises;
  return lists ? namesIn(step) : [];
}

/** The parser unrolls only a short list without wildcards, and keeps nothing of any other. */
function listsIn({ line, folder, dialect }: ShellCommand): Line['lists'] {
  const lists: Line['lists'] = new Map();
  for (const match of line.matchAll(LOOP_LIST)) {
    const [name = '', list = ''] = match.slice(1).filter(Boolean);
    const steps = parseLine({ line: `ls ${list.replace(/^@\(|(?<=^@\(.*)\)/g, '')}`, folder, dialect })?.steps ?? [];
    lists.set(name, [...(lists.get(name) ?? []), ...steps.flatMap(listedBy)]);
  }
  return lists;
}
