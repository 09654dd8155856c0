// Whether one run of a check takes in all that another ran. In doubt it does not, so that no failure is lost.
import { wordSet } from '../../text/word-set.ts';

/** What a command asks its runner for. */
export interface Coverage {
  /** The program with its subcommand or script: `jest`, `cargo test`, `npm test`. */
  runner: string;
  /** The files, folders or names that it is limited to. None means all. */
  targets: string[];
  /** Options that leave some of those out. */
  filters: string[];
  /** Options that take in more. */
  extras: string[];
  /** Any other option or variable, which may do either. */
  others: string[];
}

const SETTING = /^(?:\w+=(?:'[^']*'|"[^"]*"|\S)* )+/;
const WORD = /(?:'[^']*'|"[^"]*"|\S)+/g;
const LAUNCHER =
  /^(?:(?:npx|bunx|pnpx|uvx)(?: -\S+)*|(?:npm|pnpm|yarn|bundle) exec(?: --)?|(?:uv|poetry|pipenv|pdm) run|\S*python[\d.]* -m) /;
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn)$/;
const TASK_RUNNER = /^(?:g?make|just|task|rake|mvnw?|gradlew?|sbt|turbo|nx)$/;
const RUNS_A_SCRIPT = /^(?:npm|bun|deno|g?make|just|task|mise|rake|turbo|nx|tox|nox|composer|bash|sh)\b|^\S*[/.]/;
const SUBCOMMAND = /^(?:test|check|lint|build|vet|clippy|nextest|analyze|compile|ci)$/;
/** The tools that a package's script of this name is taken to run. */
const TOOLS_OF_SCRIPT: Record<string, RegExp> = {
  'npm test': /^(?:jest|vitest|mocha|ava|tap|jasmine|node|tsx)$/,
  'npm lint': /^eslint$/,
  'npm typecheck': /^tsc$/,
};
const TOOLS = wordSet('jest vitest mocha ava tap jasmine eslint tsc');

/** These change how a run goes or looks, but not what it runs. */
const NEUTRAL =
  wordSet(`-q -qq -v -vv -vvv -s -x -ra -rA -rf --quiet --silent --verbose --run --test --ci --bail --color
  --no-color --coverage --no-coverage --cov --no-cov --no-header --disable-warnings --runInBand --forceExit --no-cache
  --detectOpenHandles --watchAll --watch --nocapture --no-fail-fast --offline --locked --noEmit --pretty -cover -failfast`);
const NEUTRAL_VALUED = wordSet(`--reporter --test-reporter --tb --maxfail --durations --maxWorkers --workers --timeout
  --testTimeout --test-threads --cov-report --format -n -j -count -timeout`);
const FILTER = wordSet('--lib --bins --doc --lf --last-failed --onlyChanged --changed --onlyFailures -short');
const FILTER_VALUED = wordSet(`-t -k -g -run -skip --grep --filter --package --bin --tests --example --ignore
  --deselect --testNamePattern --testPathPattern --testPathPatterns --test-name-pattern --shard -Dtest`);
const CHOOSES_SETUP = wordSet(
  '-c -C -m -p -e --config --project --prefix --dir --cwd --features --manifest-path -tags',
);
/** Options that only narrow a run for these programs, and choose a project or an environment for others. */
const OWN_FILTERS: Record<string, string[]> = { cargo: ['--test', '-p'], rspec: ['-e'] };
/** The kinds of test that projects keep out of their default run. */
const SET_APART =
  /(?:^|[^a-z])(e2e|end.to.end|integration|acceptance|functional|system|smoke|slow|live|manual|perf|performance|stress|bench(?:marks?)?)(?![a-z])/i;
const EXTRA = wordSet('--workspace --workspaces --all --all-targets --all-features --recursive -race');

/** The suite apart from the default run that a command names, if any. */
export function suiteOf(command: string): string | undefined {
  return SET_APART.exec(command)?.[1]?.toLowerCase();
}

/** Whether a tool was given the whole folder of a suite that a task, whose command cannot be seen, is named for. */
export function runsSuiteOfTask(command: string, task: string): boolean {
  const [own, suite] = [coverageOf(command), suiteOf(task)];
  const isSuite = (target: string): boolean => {
    const name = target.replace(/\/\.\.\.$/, '').replace(/.*\//, '');
    return /^[\w-]+$/.test(name) && suiteOf(name) === suite;
  };
  const isTask = /^(?:npm|pnpm|yarn|make|just|task|mise) (?:run )?[\w:-]+$/.test(task);
  const isTool = /^(?:go test|pytest|jest|vitest|rspec)$/.test(own.runner);
  return isTask && isTool && suite !== undefined && own.filters.length === 0 && own.targets.some(isSuite);
}

/** False for two tools, such as two linters, of which neither is a task that could run the other. */
export function mayRunSameTool(one: string, other: string): boolean {
  const runners = [one, other].map((command) => coverageOf(command).runner);
  return runners[0] === runners[1] || runners.some((runner) => RUNS_A_SCRIPT.test(runner));
}

export function coverageOf(command: string): Coverage {
  const [path = '', ...words] = command.replace(SETTING, '').replace(LAUNCHER, '').match(WORD) ?? [];
  const program = path.replace(/^(?:.*\/\.?bin\/|\.\/)/, '');
  const [operands, filters, extras, others]: [string[], string[], string[], string[]] = [[], [], [], []];
  others.push(...(SETTING.exec(command)?.[0].match(WORD) ?? []));
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [name = ''] = word.split('=', 1);
    const takesValue = (): string => (name === word ? `${name}=${words.shift()}` : word);
    if (FILTER_VALUED.has(name) || OWN_FILTERS[program]?.includes(name)) filters.push(takesValue());
    else if (NEUTRAL_VALUED.has(name)) takesValue();
    else if (FILTER.has(name)) filters.push(word);
    else if (EXTRA.has(word)) extras.push(word);
    else if (!word.startsWith('-')) operands.push(word);
    else if (CHOOSES_SETUP.has(name)) others.push(takesValue());
    else if (word !== '--' && !NEUTRAL.has(name)) others.push(word);
  }
  const runner = takeRunner(program, operands);
  const targets = operands.map((word) => word.replace(/^['"]|['"]$/g, '').replace(/^\.\/(?=.)|\/$/g, ''));
  // Go runs the folder's own package alone, unless `...` asks for those below.
  return { runner, targets: program === 'go' && !targets.length ? ['.'] : targets, filters, extras, others };
}

/** Takes the words that name the runner off the operands. */
function takeRunner(program: string, operands: string[]): string {
  if (operands[0] === 'run') operands.shift();
  if (TASK_RUNNER.test(program)) return [program, ...operands.splice(0)].join(' ');
  if (PACKAGE_MANAGER.test(program)) {
    const script = operands.shift() ?? '';
    return TOOLS.has(script) ? takeRunner(script, operands) : `npm ${script === 't' ? 'test' : script}`;
  }
  return SUBCOMMAND.test(operands[0] ?? '') && !/^(?:node|tsx|pytest|jest|vitest|mocha|eslint)$/.test(program)
    ? `${program} ${operands.shift()}`
    : program;
}

function holds(runner: string, wide: string, narrow: string): boolean {
  if (wide === narrow) return true;
  if (runner.startsWith('go ') && !wide.endsWith('...')) return false;
  const folder = wide.replace(/\/?\.\.\.$/, '');
  return folder === '' || folder === '.' || ['/', ':'].some((mark) => `${narrow}/`.startsWith(folder + mark));
}

function isSubset(some: string[], all: string[]): boolean {
  return some.every((word) => all.includes(word));
}

/** Both must have run in the same folder. */
export function covers(wide: Coverage, narrow: Coverage): boolean {
  if (wide.runner !== narrow.runner && !TOOLS_OF_SCRIPT[wide.runner]?.test(narrow.runner)) return false;
  const wanted = narrow.targets.length ? narrow.targets : ['.'];
  // With no target a run takes in what the project's settings say, which cannot be seen.
  const isReached = (target: string): boolean =>
    wide.targets.length
      ? wide.targets.some((own) => holds(wide.runner, own, target))
      : !SET_APART.test(target.split('::', 1).join(''));
  return (
    wanted.every(isReached) &&
    isSubset(wide.filters, narrow.filters) &&
    isSubset(narrow.extras, wide.extras) &&
    isSubset(wide.others, narrow.others) &&
    isSubset(narrow.others, wide.others)
  );
}
