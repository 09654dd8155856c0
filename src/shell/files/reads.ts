import { wordSet } from '../../text/word-set.ts';
import type { Effects, LineRange } from '../effects.ts';
import { cutOf } from '../outcome/view.ts';
import { hasOption, operandsOf, valuesOf } from '../syntax/arguments.ts';
import { type Step, sends } from '../syntax/step.ts';
import { cmdletPaths, filesAmong } from './paths.ts';

type Read = Effects['reads'][number];

const WHOLE: LineRange = [1, Infinity];
const COUNT_OPTIONS = wordSet('-n -c --lines --bytes');
const NO_OPTIONS = wordSet('');
const GET_CONTENT = wordSet('get-content gc');

/** The files whose text a step shows, and whether it shows them unchanged. */
export function readsOf(step: Step): { reads: Read[]; verbatim: boolean } {
  if (step.pipedFrom || step.captured || !windowsOf(step)) return { reads: [], verbatim: false };
  const parts = [step, ...step.pipedTo];
  const windows = parts.map(windowsOf);
  if (windows.includes(undefined) || parts.some((part) => sends(part, 'out'))) return { reads: [], verbatim: false };
  const words = [
    ...fileWords(step),
    ...step.redirections.filter(({ stream }) => stream === 'in').map(({ target }) => target),
  ];
  // Lines are counted across all the files, except by `head`.
  const shown =
    words.length > 1 && (parts.length > 1 || step.program === 'sed')
      ? []
      : windows.reduce((outer, inner) => within(outer ?? [], inner ?? []), [WHOLE]);
  const ranges = shown?.length ? shown : [undefined];
  const reads = filesAmong(step, words).flatMap((path) =>
    ranges.map((range) => (range && range[1] < Infinity ? { path, range } : { path })),
  );
  const isPlain = parts.every(
    ({ program, args }) =>
      program !== 'nl' && program !== 'bat' && (program !== 'cat' || !args.some((word) => /^-./.test(word))),
  );
  const [only] = ranges;
  return {
    reads,
    verbatim:
      isPlain &&
      words.length === 1 &&
      ranges.length === 1 &&
      only !== undefined &&
      (only[0] === 1 || only[1] < Infinity),
  };
}

/** The lines of its input that a step shows: none when they cannot be numbered, undefined when it is no viewer. */
function windowsOf(step: Step): LineRange[] | undefined {
  const { program, args } = step;
  if (program === 'cat' || program === 'nl' || program === 'bat') return [WHOLE];
  if (program === 'sed') return sedWindows(args);
  if (GET_CONTENT.has(program) || program.startsWith('select'))
    return cmdletWindows(
      program,
      args.map((word) => word.toLowerCase()),
    );
  const cut = cutOf(step);
  if (!cut) return undefined;
  const from = Number(/^\+(\d+)$/.exec(valuesOf(args, '-n')[0] ?? '')?.[1]);
  if (cut.keeps === 'end') return from ? [[from, Infinity]] : [];
  return cut.lines ? [[1, cut.lines]] : [];
}

function cmdletWindows(program: string, args: string[]): LineRange[] | undefined {
  if (program === 'select-string') return undefined;
  const skipped = Number(valuesOf(args, '-skip')[0] ?? 0);
  const last = skipped + Number(valuesOf(args, '-first', '-totalcount', '-head')[0] ?? Infinity);
  return hasOption(args, '-tail', '-last', '-index') || !(last > skipped) ? [] : [[skipped + 1, last]];
}

function sedWindows(args: string[]): LineRange[] | undefined {
  if (!hasOption(args, '-n', '-ne') || args.some((word) => /^-[a-zA-Z]?i|^--in-place/.test(word))) return undefined;
  const scripts = valuesOf(args, '-e');
  const commands = (scripts.length ? scripts : operandsOf(args).slice(0, 1))
    .flatMap((script) => script.split(';'))
    .map((command) => command.trim());
  if (commands.some((command) => command.startsWith('s'))) return undefined;
  const ranges = commands
    .filter((command) => command && !command.endsWith('q'))
    .map((command): LineRange => {
      const [, first, plus, last = first] = /^(\d+)(?:, ?(\+?)(\d+|\$))? ?p$/.exec(command) ?? [];
      return [Number(first), last === '$' ? Infinity : Number(last) + (plus ? Number(first) : 0)];
    });
  return ranges.every(([first, last]) => first >= 1 && last >= first) ? ranges : [];
}

function within(outer: LineRange[], inner: LineRange[]): LineRange[] {
  const [window] = outer;
  if (!window || outer.length > 1) return [];
  const [start, end] = window;
  return inner
    .map(([first, last]): LineRange => [start + first - 1, Math.min(end, start + last - 1)])
    .filter(([first, last]) => first <= last);
}

function fileWords({ program, args }: Step): string[] {
  if (GET_CONTENT.has(program)) return cmdletPaths(args).slice(0, 1);
  if (program === 'sed') return operandsOf(args, wordSet('-e')).slice(hasOption(args, '-e') ? 0 : 1);
  if (program === 'nl') return operandsOf(args, wordSet('-b -w -s -v -n'));
  return operandsOf(args, program === 'cat' ? NO_OPTIONS : COUNT_OPTIONS);
}
