import { wordSet } from '../../text/word-set.ts';
import { hasOption, operandsOf, valuesOf } from '../syntax/arguments.ts';
import { type Step, sends } from '../syntax/step.ts';
import type { Output } from './output.ts';

/** How much of what a step printed can be seen. */
export interface View {
  /** Had it reported a failure in its first lines, they would be here. */
  start: boolean;
  /** The same for its last lines. */
  end: boolean;
  /** Had it printed anything about a failure, something would be here. */
  anything: boolean;
}

const PASSES_ALL = wordSet('cat tee nl out-string out-host tee-object tr sort uniq');
const SEARCHES = wordSet('grep egrep rg select-string sls findstr');
const SEARCH_OPTIONS = wordSet('-A -B -C -m -Context');
const NOISE =
  /^\W*(?:ok|pass(?:ed)?|no test files|\(?cached|warn(?:ing)?|npm warn|deprecat\w*|info|debug|compiling|downloading|s)?\W*$/i;
const NOTHING_SEEN: View = { start: false, end: false, anything: false };

export function viewOf(step: Step, output: Output): View {
  const piped = [step, ...step.pipedTo];
  if (step.captured || step.background || sends(step, 'error') || piped.some((part) => sends(part, 'out')))
    return NOTHING_SEEN;
  const { text } = output.sectionOf(step);
  const view = { start: true, end: output.lost !== 'end', anything: true };
  for (const filter of step.pipedTo) {
    const cut = cutOf(filter);
    if (!cut && !keepsFailures(filter, step)) return NOTHING_SEEN;
    // Hosts trim blank lines, so a little under the limit may still be a full window.
    if (cut && (filter !== step.pipedTo.at(-1) || text.trimEnd().split('\n').length >= cut.lines - 2))
      view[cut.keeps === 'start' ? 'end' : 'start'] = false;
  }
  return view;
}

/** What `head`, `tail` or `Select-Object` keeps. */
export function cutOf({ program, args }: Step): { keeps: 'start' | 'end'; lines: number } | undefined {
  if (program === 'head' || program === 'tail') {
    const count = valuesOf(args, '-n', '--lines')[0] ?? args.find((word) => /^-\d+$/.test(word))?.slice(1) ?? '10';
    const isCounted = /^\d+$/.test(count) && !valuesOf(args, '-c').length;
    return { keeps: program === 'head' ? 'start' : 'end', lines: isCounted ? Number(count) : 0 };
  }
  if (program !== 'select-object' && program !== 'select') return undefined;
  const lower = args.map((word) => word.toLowerCase());
  const lines = Number(valuesOf(lower, '-first', '-last')[0]) || 0;
  return { keeps: lower.includes('-first') ? 'start' : 'end', lines: lower.includes('-skip') ? 0 : lines };
}

function keepsFailures({ program, args }: Step, source: Step): boolean {
  if (!SEARCHES.has(program)) return PASSES_ALL.has(program);
  const flags = args.filter((word) => /^-[a-zA-Z]{1,4}$/.test(word)).join('');
  const [pattern = ''] = operandsOf(args, SEARCH_OPTIONS);
  const choices = pattern.slice(0, 300).split(/\\?\|/);
  if (/[coql]/.test(flags)) return false;
  if (flags.includes('v') || hasOption(args, '-NotMatch')) return choices.every((choice) => NOISE.test(choice));
  const ignoresCase = flags.includes('i') || program.startsWith('s');
  const words = choices.map((choice) => choice.replace(/^[(^ ]+|[) :]+$/g, ''));
  return failureWords(source).some((sign) =>
    words.some((word) => (ignoresCase ? word.toLowerCase() === sign.toLowerCase() : word === sign)),
  );
}

/** Words of which a failing run is sure to print one. For other programs, a search may hide the failure. */
function failureWords({ program, args }: Step): string[] {
  if (program === 'go') return args[0] === 'test' ? ['FAIL'] : [];
  if (program === 'cargo') return args.includes('test') ? ['test result', 'FAILED', 'error'] : ['error'];
  return /^(?:(?:vue-)?tsc|mypy|pyright|eslint|dotnet)$/.test(program) ? ['error', 'error TS'] : [];
}

export function isSearched({ pipedTo }: Step): boolean {
  return pipedTo.some(({ program }) => SEARCHES.has(program));
}

const BANNER =
  /^(?:> .*|\$ .*|npm (?:warn|notice) .*|yarn run v.*|Done in .*|\(.*no (?:output|content)\)|Shell cwd was reset.*|warning: .*LF will be replaced by .*|(?:real|user|sys) .*)$/gim;

/**
 * The step printed nothing but a script runner's banner, and no filter can be the reason. For a program that never
 * fails in silence, that is a sign of success in any language.
 */
export function wasSilent(step: Step, output: Output): boolean {
  const { text } = output.sectionOf(step);
  if (!viewOf(step, output).anything || text.replace(BANNER, '').trim()) return false;
  // Reports start and end with blank lines, and a banner has more around it: a small window may hold only those.
  const banner = 2 * (text.match(/^[>$] /gm)?.length ?? 0);
  return step.pipedTo.map(cutOf).every((cut) => !cut || cut.lines > 2 + (cut.keeps === 'start' ? banner : 0));
}

const BYSTANDERS = wordSet('cd pushd popd echo printf sleep export set-location true');

/** Whether a step prints anything of its own that could pass for another's report. */
export function speaks({ program, pipedFrom }: Step): boolean {
  return !pipedFrom && !BYSTANDERS.has(program);
}

/** Whether all that stands in the step's section of the output is its own. */
export function isAlone(step: Step, output: Output): boolean {
  return output
    .sectionOf(step)
    .steps.every((other) => other === step || !speaks(other) || other.pipedTo.includes(step));
}
