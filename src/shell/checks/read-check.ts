import type { Outcome } from '../effects.ts';
import { hintsAtTrouble } from '../outcome/decisive-line.ts';
import type { Output, OutputSection } from '../outcome/output.ts';
import type { Reading } from '../outcome/settle.ts';
import { isSearched, isSilent, type View, viewOf } from '../outcome/view.ts';
import { hasOption, wordSet } from '../syntax/arguments.ts';
import { type Step, sends } from '../syntax/step.ts';
import type { CheckStep } from './recognise.ts';
import { BARE_SUCCESSES, FAILURES, type Sign, SUCCESSES } from './signs.ts';
import { ALWAYS_EXIT_ZERO, ANNOUNCE_FAILURE } from './table.ts';

export interface CheckReading {
  reading?: Reading;
  /** Its own summary says that it failed, so this is the best that a good exit status can make of it. */
  atBest?: Outcome;
}

interface Sighting {
  sign: Sign;
  count: number;
  /** Where its last occurrence ends. */
  end: number;
  /** The checks that can have printed it. */
  owners: CheckStep[];
  partial?: boolean;
}

const ANNOUNCERS = wordSet(ANNOUNCE_FAILURE);
const EXIT_ZERO = wordSet(ALWAYS_EXIT_ZERO);
const SHOWS_FILES = wordSet('cat tail head grep rg sed get-content');
// Monorepo runners put the package's name before each line.
const PACKAGE_PREFIX = /^(?:[\w@/.-]+[ :](?:test|lint|build|typecheck)[\w:-]*: |\[(?:test|lint|build)[\w:-]*\] )/gm;

/** What the output says of each check. Checks that print into the same section are read together. */
export function readChecks(checks: CheckStep[], output: Output): Map<CheckStep, CheckReading> {
  const readings = new Map<CheckStep, CheckReading>();
  for (const section of new Set(checks.map(({ step }) => output.sectionOf(step)))) {
    const rivals = checks.filter((check) => section.steps.includes(check.step) && isShown(check.step, section));
    const text = section.text.replace(PACKAGE_PREFIX, '');
    const failures = sightings(FAILURES, text, rivals);
    const successes = sightings(SUCCESSES, text, rivals);
    // One package's summary is no verdict on the others.
    if (text.length < section.text.length) for (const success of successes) success.partial = true;
    const isUntroubled = !failures.length && !successes.length && output.lost === 'nothing' && !hintsAtTrouble(text);
    const bare = isUntroubled ? sightings(BARE_SUCCESSES, text, rivals) : [];
    for (const check of rivals) {
      const view = viewOf(check.step, output);
      const seesAll = view.start && view.end && !isSearched(check.step);
      readings.set(check, read(check, text, view, failures, seesAll ? [...successes, ...bare] : successes));
    }
  }
  return readings;
}

/** Its output is in the section, directly or from a log file that a later step prints. */
function isShown(step: Step, { steps }: OutputSection): boolean {
  const [out, error] = [sends(step, 'out'), sends(step, 'error')];
  if (!out || !error) return true;
  const later = steps.slice(steps.indexOf(step));
  return out.target !== '/dev/null' && later.some(({ program, pipedFrom }) => SHOWS_FILES.has(program) && !pipedFrom);
}

/** A program that `timeout` kills stops without a word. */
function mayBeKilled({ wrappers }: Step): boolean {
  return wrappers.some((word) => word.endsWith('timeout'));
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

function read(check: CheckStep, text: string, view: View, failures: Sighting[], successes: Sighting[]): CheckReading {
  const isAlone = ({ owners }: Sighting): boolean => owners.length === 1 && owners[0] === check;
  const passes = successes.filter(
    ({ owners, sign, count }) =>
      owners.includes(check) && (owners.length === 1 || (sign.final && count >= owners.length)),
  );
  const verdictAt = Math.max(-1, ...passes.filter(({ sign }) => sign.final).map(({ end }) => end));
  // A run that ends in a passing summary may have logged errors on its way.
  const against = failures.filter(({ sign, end }) => sign.final || end > verdictAt);
  const own = against.filter(isAlone);
  if (own.length) {
    const isCondemned = own.some(({ sign }) => sign.final && sign.kinds[0] === check.kind);
    return {
      reading: 'failed',
      ...(isCondemned && { atBest: EXIT_ZERO.has(check.step.program) ? 'failed' : 'unknown' }),
    };
  }
  const isExplained = against.some(({ owners }) => owners.length === 1);
  if (against.some(({ owners }) => owners.includes(check)) && !(isExplained && verdictAt >= 0)) return {};

  const { step } = check;
  const proofs = passes.filter(
    ({ sign }) => sign.kinds.includes(check.kind) || !sign.kinds.length || (check.scripted && view.end),
  );
  if (proofs.length && !step.repeated) {
    const after = text.slice(Math.max(...proofs.map(({ end }) => end))).replace(/^.*/, '');
    const hasVerdict = proofs.some(({ sign, partial }) => sign.final && !partial);
    const isWhole = view.end ? hasVerdict || !mayBeKilled(step) : hasVerdict && !(check.scripted && view.anything);
    return isWhole && (isExplained || !hintsAtTrouble(after)) ? { reading: 'passed' } : {};
  }
  // An error that was put down to another check may still be this one's.
  const isSuspect = against.some(({ sign }) => !sign.final && sign.kinds.includes(check.kind));
  return !isSuspect && isClean(check, text, view) ? { reading: 'clean' } : {};
}

function isClean({ step, kind, scripted }: CheckStep, text: string, view: View): boolean {
  if (!view.anything || step.repeated || mayBeKilled(step)) return false;
  const isFiltered = isSearched(step);
  if (isSilent(text))
    return kind !== 'test' ? failsAloud(step.program, scripted) : /^(?:go|mvnw?|gradlew?)$/.test(step.program);
  if (isFiltered || hintsAtTrouble(text) || !view.end) return false;
  if (ANNOUNCERS.has(step.program)) return !hasOption(step.args, '-s', '--silent');
  return view.start && /^(?:go|tsc|eslint)$/.test(step.program) && kind !== 'test';
}

/** A script file may exit with a failure and say nothing. */
function failsAloud(program: string, scripted: boolean): boolean {
  return !scripted || ANNOUNCERS.has(program) || /^(?:npm|yarn|bun)$/.test(program);
}
