import { wordSet } from '../../text/word-set.ts';
import type { Filter, Outcome } from '../effects.ts';
import { hintsAtTrouble } from '../outcome/decisive-line.ts';
import type { Output, OutputSection } from '../outcome/output.ts';
import type { Reading } from '../outcome/settle.ts';
import { mayBeKilled } from '../outcome/status.ts';
import { isAlone, isSearched, speaks, viewOf, wasSilent } from '../outcome/view.ts';
import { hasOption, valuesOf } from '../syntax/arguments.ts';
import { type Step, sends } from '../syntax/step.ts';
import { type Counts, countsIn } from './counts.ts';
import type { CheckStep } from './recognise.ts';
import { BARE_SUCCESSES, FAILURES, NOTHING_RAN, type Sign, SUCCESSES, TESTS_RAN, WARNED } from './signs.ts';
import { ALWAYS_EXIT_ZERO, ANNOUNCE_FAILURE } from './table.ts';

export interface CheckReading {
  reading?: Reading;
  /** Its own summary says that it failed, so this is the best that a good exit status can make of it. */
  atBest?: Outcome;
  /** It found nothing to check, so its success is no pass. */
  ranNothing?: boolean;
  counts?: Counts;
  /** The filter that its output came through, if that may have left something out. */
  seenThrough?: Filter;
  /** The filters through which this very output could look like a pass. */
  hiddenBy?: Filter[];
}

interface Sighting {
  sign: Sign;
  count: number;
  /** Where its last occurrence ends. */
  end: number;
  /** The checks that can have printed it. */
  owners: CheckStep[];
}

/** What was seen in one section of the output. */
interface Seen {
  text: string;
  /** Its lines came with the names of packages before them. */
  prefixed: boolean;
  failures: Sighting[];
  successes: Sighting[];
}

const ANNOUNCERS = wordSet(ANNOUNCE_FAILURE);
const EXIT_ZERO = wordSet(ALWAYS_EXIT_ZERO);
const SHOWS_FILES = wordSet('cat tail head grep rg sed get-content');
// Monorepo runners put the package's name before each line.
const PACKAGE_PREFIX = /^(?:[\w@/.-]+[ :](?:test|lint|build|typecheck)[\w:-]*: |\[(?:test|lint|build)[\w:-]*\] )/gm;

// Cargo and .NET sum up each target, and never the whole.
const REPORTS_IN_PARTS = /^(?:test result: |(?:Passed|Failed)! )/m;

/** What the output says of each check. Checks that print into the same section are read together. */
export function readChecks(checks: CheckStep[], output: Output): Map<CheckStep, CheckReading> {
  const readings = new Map<CheckStep, CheckReading>();
  for (const section of new Set(checks.map(({ step }) => output.sectionOf(step)))) {
    const rivals = checks.filter((check) => section.steps.includes(check.step) && isShown(check.step, section));
    const text = section.text.replace(PACKAGE_PREFIX, '');
    const failures = sightings(FAILURES, text, rivals);
    const successes = sightings(SUCCESSES, text, rivals);
    const prefixed = text.length < section.text.length;
    const isUntroubled = !failures.length && !successes.length && output.lost === 'nothing' && !hintsAtTrouble(text);
    const bare = isUntroubled ? sightings(BARE_SUCCESSES, text, rivals) : [];
    for (const check of rivals) {
      const view = viewOf(check.step, output);
      const seesAll = view.start && view.end && !isSearched(check.step);
      const seen = { text, prefixed, failures, successes: seesAll ? [...successes, ...bare] : successes };
      const hasTwin = rivals.some(
        (other) => other !== check && (other.kind === 'test') === (check.kind === 'test') && other.kind !== 'build',
      );
      const mayLackParts =
        !(seesAll && output.lost === 'nothing') && (spansPackages(check.step) || REPORTS_IN_PARTS.test(text));
      readings.set(check, {
        ...read(check, seen, output),
        ranNothing: ranNothing(check, rivals, seen),
        counts: hasTwin || mayLackParts || check.step.repeated ? undefined : countsIn(text, check.kind),
      });
    }
  }
  return readings;
}

/** Its output is in the section, directly or from a log file that a later step prints. */
function isShown(step: Step, { steps }: OutputSection): boolean {
  const [out, error] = [sends(step, 'out'), sends(step, 'error')];
  if (!out || !error) return true;
  const later = steps.slice(steps.indexOf(step));
  return out.target !== '/dev/null' && later.some(showsFile);
}

function showsFile({ program, pipedFrom }: Step): boolean {
  return SHOWS_FILES.has(program) && !pipedFrom;
}

function sightings(signs: Sign[], text: string, checks: CheckStep[]): Sighting[] {
  const seen: Sighting[] = [];
  for (const sign of signs) {
    let count = 0;
    let end = 0;
    // `matchAll` would copy the pattern for each text. The failing test sets `lastIndex` back to 0.
    for (; sign.pattern.test(text); count++) end = sign.pattern.lastIndex;
    if (!count) continue;
    const likeliest = sign.kinds.find((kind) => checks.some((check) => check.kind === kind));
    seen.push({ sign, count, end, owners: checks.filter(({ kind }) => !likeliest || kind === likeliest) });
  }
  return seen;
}

function ranNothing(check: CheckStep, rivals: CheckStep[], { text, successes }: Seen): boolean {
  if (!text.trim()) return hasOption(check.step.args, '--if-present') && !hasOption(check.step.args, '-s', '--silent');
  const fitting = NOTHING_RAN.filter(({ kinds }) => !kinds.length || kinds.includes(check.kind));
  if (!sightings(fitting, text, rivals).length) return false;
  const ran =
    check.kind === 'test'
      ? sightings(TESTS_RAN, text, rivals)
      : successes.filter(({ sign }) => sign.final && sign.kinds.includes(check.kind));
  // With fewer reports than checks, any of the checks may be the one that had nothing to do.
  return ran.reduce((sum, { count }) => sum + count, 0) < rivals.filter(({ kind }) => kind === check.kind).length;
}

/** The runner goes on after a package has failed, and need not say so again at the end. */
export function spansPackages({ program, args }: Step): boolean {
  if (program === 'dotnet') return args[0] === 'test' && !args.some((word) => /\.(?:\w+proj|dll)$/.test(word));
  if (!/^(?:npm|pnpm|yarn|bun|lerna|turbo|nx|melos)$/.test(program)) return false;
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const chosen = valuesOf(
    own.filter((word) => word !== '-ws'),
    '-w',
    '--workspace',
    '--filter',
    '-F',
  );
  return (
    program === 'lerna' ||
    program === 'melos' ||
    hasOption(own, '--workspaces', '-ws', '--ws', '-r', '--recursive', 'workspaces', 'run-many', 'affected') ||
    (program === 'turbo' && !chosen.length) ||
    chosen.length > 1 ||
    chosen.some((name) => /\*|\.\.\./.test(name))
  );
}

/** An error that any program might print, or that code under test might log. */
function isVague({ sign }: Sighting): boolean {
  return !sign.final && !sign.kinds.length;
}

function read(check: CheckStep, seen: Seen, output: Output): CheckReading {
  return {
    ...verdictOf(check, seen, output),
    hiddenBy: output.lost === 'end' ? undefined : hidingFilters(check, seen),
  };
}

function hidingFilters(check: CheckStep, { text, failures, successes }: Seen): Filter[] | undefined {
  // npm goes on to the next workspace after a failure.
  if (new Set(text.match(/^> \S+@\d\S*(?= )/gm)).size > 1 && check.step.program === 'npm') return ['tail', 'search'];
  const passes = successes.filter(({ owners }) => owners.includes(check));
  if (!passes.length) return undefined;
  const passedAt = Math.max(...passes.map(({ end }) => end));
  if (failures.every(({ end }) => end < passedAt)) return ['tail', 'search'];
  return passes.some(({ sign }) => sign.final) ? ['search'] : undefined;
}

function filterOf(step: Step, output: Output): Filter | undefined {
  const { steps } = output.sectionOf(step);
  const isLogged = [step, ...step.pipedTo].some((part) => sends(part, 'out'));
  const shower = isLogged ? steps.slice(steps.indexOf(step)).find(showsFile) : undefined;
  if (shower) {
    const programs = [shower, ...shower.pipedTo].map(({ program }) => program);
    return programs.every((program) => /^(?:cat|tail|get-content)$/.test(program)) ? 'tail' : 'search';
  }
  const { start, end } = viewOf(step, output);
  // With errors sent elsewhere, the last lines of the rest are still there.
  const keepsEnd = end || (sends(step, 'error') && step.pipedTo.every(({ program }) => program === 'tail'));
  return !keepsEnd ? 'search' : start ? undefined : 'tail';
}

/** What a script passes to its linter cannot be seen. */
function mayDenyWarnings(check: CheckStep, text: string, output: Output): boolean {
  const { step, kind, scripted } = check;
  if (!scripted && !step.args.some((word) => /^--.*warnings/.test(word))) return false;
  const mayBeOwn = kind === 'lint' || kind === 'types' || isAlone(step, output);
  return mayBeOwn && sightings(WARNED, text, []).length > 0;
}

function verdictOf(check: CheckStep, { text, prefixed, failures, successes }: Seen, output: Output): CheckReading {
  const { step } = check;
  const view = viewOf(step, output);
  const spans = prefixed || spansPackages(step);
  const filter = filterOf(step, output);
  // One package's summary is no verdict on the others.
  const isVerdict = ({ sign }: Sighting): boolean =>
    sign.final && (!spans || !sign.kinds.length || step.program === 'dotnet');
  const passes = successes.filter(
    ({ owners, sign, count }) =>
      owners.includes(check) && (owners.length === 1 || (sign.final && count >= owners.length)),
  );
  const proofs = passes.filter(
    ({ sign }) => sign.kinds.includes(check.kind) || !sign.kinds.length || (check.scripted && view.end),
  );
  const verdictAt = Math.max(-1, ...passes.filter(isVerdict).map(({ end }) => end));
  const provedAt = Math.max(-1, ...proofs.map(({ end }) => end));
  const hasVerdict = proofs.some(isVerdict);
  const { steps } = output.sectionOf(step);
  const isFollowed = steps
    .slice(steps.indexOf(step) + 1)
    .some((later) => speaks(later) && !SHOWS_FILES.has(later.program));
  // What comes after a tool's verdict is the next program's.
  const hasEnded = hasVerdict && isFollowed && !check.scripted;
  // A run that ends in a passing summary may have logged errors on its way.
  const against = failures.filter((failure) =>
    isVague(failure) && !spans
      ? !hasEnded && failure.end > Math.max(verdictAt, provedAt)
      : failure.sign.final || failure.end > verdictAt,
  );
  const mayBeOthers = (failure: Sighting): boolean => isVague(failure) && (isFollowed || proofs.length > 0);
  const own = against.filter(
    (failure) => failure.owners.length === 1 && failure.owners[0] === check && !mayBeOthers(failure),
  );
  if (own.length) {
    const isCondemned = own.some(({ sign }) => sign.final && sign.kinds[0] === check.kind);
    const atBest = EXIT_ZERO.has(step.program) ? 'failed' : 'unknown';
    return { reading: 'failed', ...(isCondemned && { atBest }) };
  }
  const isExplained = against.some(({ owners }) => owners.length === 1 && owners[0] !== check);
  if (against.some(({ owners }) => owners.includes(check)) && !(isExplained && verdictAt >= 0)) return {};
  if (step.repeated || mayDenyWarnings(check, text, output)) return {};

  if (proofs.length) {
    const seesEachPackage = !spansPackages(step) || (view.start && output.lost === 'nothing');
    const isWhole = view.end
      ? hasVerdict || (seesEachPackage && !mayBeKilled(step))
      : // A script may go on to steps whose failure only its last lines would show.
        hasVerdict && !(check.scripted && filter === 'search');
    const endsWell = isExplained || hasEnded || !hintsAtTrouble(text.slice(provedAt).replace(/^.*/, ''));
    return isWhole && endsWell ? { reading: 'passed', seenThrough: filter } : {};
  }
  return passesInSilence(check) && !mayBeKilled(step) && wasSilent(step, output) ? { reading: 'clean' } : {};
}

/** Whether it says nothing when it passes, and something when it fails. A script file may fail and say nothing. */
function passesInSilence({ step, kind, scripted }: CheckStep): boolean {
  if (kind === 'test') return step.program === 'go' ? isSearched(step) : /^(?:mvnw?|gradlew?)$/.test(step.program);
  return !scripted || step.program === 'npm' || ANNOUNCERS.has(step.program);
}
