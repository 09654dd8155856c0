// The numbers in a runner's own summary line.
import type { CheckKind } from '../effects.ts';

const TALLIES = ['passed', 'failed', 'skipped', 'errors', 'warnings', 'issues'] as const;
type Tally = Partial<Record<(typeof TALLIES)[number] | 'total', number>>;

export interface Counts {
  /** `212 passed, 3 failed` */
  text: string;
  /** How many tests failed, or how many errors and issues were found. */
  faults: number;
}

/** The summaries of test runners. A run may print several, one for each package. */
const OF_TESTS = [
  /^ *Tests:? +\d+ (?:passed|failed|skipped|todo).*/gm, // jest, vitest, pest
  /^(?:=+ )?\d+ (?:passed|failed|errors?)(?:, \d+ \w+)* in [\d.]+ ?s/gm, // pytest
  /^test result: \w+\. .*ignored/gm, // cargo
  /^ *Summary \[.*\] \d+(?:\/\d+)? tests? run: .*/gm, // nextest
  /^[#ℹ] pass +\d+\n[#ℹ] fail +\d+(?:\n[#ℹ] cancelled +\d+\n[#ℹ] skipped +\d+)?/gm, // node --test
  /^ *\d+ pass\n(?: *\d+ (?:skip|todo)\n)* *\d+ fail$/gm, // bun
  /^ *\d+ passing \(.*(?:\n *\d+ (?:pending|failing))*/gm, // mocha
  /^(?:ok|FAILED) \| \d+ passed.*/gm, // deno
  /^Ran \d+ tests? in .*\n+(?:OK|FAILED).*/gm, // unittest
  /^(?:\d+ doctests?, )?\d+ (?:examples?|runs|tests?),.* \d+ failures?.*/gm, // RSpec, Minitest, ExUnit
  /Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+$/gm, // Maven
  /^\d+ tests completed, \d+ failed.*/gm, // Gradle
  /^(?:Passed|Failed)! +- .*Total: +\d+|^Test summary: total: .*/gm, // .NET
  /^OK \(\d+ tests?|^Tests: \d+, Assertions: .*/gm, // PHPUnit
  /^DONE \d+ tests?.* in /gm, // gotestsum
  /\d+ tests? failed out of \d+/gm, // CTest
  /^\[ FAIL \d+ \|.*PASS \d+ \]$(?![\s\S]*^\[ FAIL)/gm, // testthat
  /^Tests Passed: \d+, Failed: .*/gm, // Pester
  /^(?: +\d+ failed\n(?: {4}.*\n)*)?(?: +\d+ skipped\n)? +\d+ passed \(\d[\d.]*m?[sm]\)$/gm, // Playwright
];
const OF_ANALYSERS = [
  /(?<=^✖ \d+ problems? )\(.*\)/gm, // ESLint, stylelint
  /^Found \d+ (?:errors?|warnings?)(?: and \d+ errors?)?(?=\.| in )/gm, // tsc, mypy, ruff, Biome, oxlint
  /^\d+ errors?, \d+ warnings?|(?<=found )\d+ errors? and \d+ warnings?/gm, // pyright, svelte-check
  /^\d+ issues?(?=[.:]$| found)/gm, // golangci-lint, dart
  /(?<=inspected, )\d+ offenses?(?= detected$)/gm, // RuboCop
  /(?<=\[ERROR\] Found )\d+ errors?/gm, // PHPStan
];

const NAMES: [keyof Tally, RegExp][] = [
  ['passed', /^(?:pass|succeeded)/],
  ['failed', /^fail/],
  ['skipped', /^(?:skip|pending|ignored|excluded)/],
  ['errors', /^error/],
  ['warnings', /^warning/],
  ['issues', /^(?:issue|offense)/],
  ['total', /^(?:(?:doc)?tests?|examples?|runs?|total)$/],
];
const NUMBER_FIRST = /(?<number>\d+) (?:tests? (?=failed))?(?<name>[a-z]+)/g;
const NAME_FIRST = /(?<!expected )\b(?<name>[a-z]+)[:= ] *(?<number>\d+)/g;
const NAMES_COME_FIRST = /^[#ℹ[]|^\w+! |^test summary|^tests(?: run| passed)?: \d+,/;

function addTo(tally: Tally, summary: string): void {
  const text = summary
    .toLowerCase()
    .replace(/\n {4}.*| \(\d+ steps?\)/g, '')
    .replace(/out of (\d+)/, '$1 total');
  // unittest has its total one way round, and the rest the other.
  const patterns = text.startsWith('ran ')
    ? [NUMBER_FIRST, /(?<!expected )\b(?<name>[a-z]+)=(?<number>\d+)/g]
    : [NAMES_COME_FIRST.test(text) ? NAME_FIRST : NUMBER_FIRST];
  for (const { groups = {} } of patterns.flatMap((pattern) => [...text.matchAll(pattern)])) {
    const [name] = NAMES.find(([, pattern]) => pattern.test(groups.name ?? '')) ?? [];
    if (name) tally[name] = (tally[name] ?? 0) + Number(groups.number);
  }
}

/** Nothing if two runners have reported, since their numbers may not be about the same thing. */
export function countsIn(text: string, kind: CheckKind): Counts | undefined {
  if (kind === 'build') return undefined;
  const [summaries, ofAnother] = (kind === 'test' ? OF_TESTS : OF_ANALYSERS).flatMap((pattern) => {
    const found = text.match(pattern);
    return found ? [found] : [];
  });
  if (!summaries || ofAnother) return undefined;
  const tally: Tally = {};
  for (const summary of summaries) addTo(tally, summary);
  const { total = 0, failed = 0, errors = 0, skipped = 0, issues = 0 } = tally;
  if (kind === 'test') {
    tally.passed ??= Math.max(0, total - failed - errors - skipped);
    tally.warnings = undefined;
  }
  const stated = TALLIES.filter((name) => tally[name] !== undefined);
  const notable = stated.filter((name) => tally[name]);
  const parts = (notable.length || kind === 'test' ? notable : stated.slice(0, 1)).map(
    (name) => `${tally[name]} ${tally[name] === 1 ? name.replace(/s$/, '') : name}`,
  );
  return parts.length ? { text: parts.join(', '), faults: failed + errors + issues } : undefined;
}
