import { wordSet } from '../../text/word-set.ts';
import { ACTION_KINDS, type ActionKind, type ExtraCommands, type Identity } from '../effects.ts';
import { afterOptions, hasOption, operandsOf, typed, valuesOf } from '../syntax/arguments.ts';
import { isRehearsal, matcherOf, startsWith, VALUED } from '../syntax/command-table.ts';
import { gitWords, nameParts, scriptFileOf, stemOf, tasksOf } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';
import { readAddress } from './addresses.ts';
import { type Request, requestOf } from './http.ts';
import { sqlWriteOf } from './sql.ts';
import { ACTION_NAMES, ACTIONS, NOT_ACTION_NAMES } from './table.ts';
import { BUMPED_VERB, verbAmong } from './verbs.ts';

/** An action as far as its command line tells. */
export interface ActionStep {
  step: Step;
  kind: ActionKind;
  command: string;
  title?: string;
  /** What its arguments name: `#212`, `v1.2.0`, `origin main`. */
  target?: string;
  verb?: string;
  repository?: string;
  /** A script of the project's own, which may do anything and print anything. */
  scripted?: boolean;
  /** An HTTP request, whose output is the server's reply. */
  answered?: boolean;
  /** An HTTP client that exits with 0 whatever the server answers. */
  ignoresReply?: boolean;
  identity?: Identity;
}

const inTable = matcherOf(ACTION_KINDS, ACTIONS);
const NOT_ACTION = wordSet(NOT_ACTION_NAMES);
const RUNS_TOOLS = wordSet('pnpm yarn bun');
const GIT_OPTIONS = wordSet(
  '-m --message -am -sm -F --file -o --push-option -s --strategy -X -u --local-user -x --exec',
);
const PUSH_OPTIONS = wordSet('-o --push-option');
export const FORGE_OPTIONS =
  wordSet(`-R --repo -t --title -b --body -F --body-file -B --base -H --head -l --label -n --notes --notes-file --notes-start-tag
  -m --message -c --comment --subject --target --add-label --remove-label -a --assignee --reason --description`);
const SHOWN_OPTION = /^(?:--(?:amend|force|force-with-lease|tags|follow-tags|mirror|delete|prod|onto|continue)|-f)$/;

const BUMPS = /^(?:(?:set-)?version|bump\w*|standard-version|commit-and-tag-version)$/;
const DRY_VARIABLE = /^(?:\w+_)?dry(?:_?run)?=(.*)/i;

export function actionOf(step: Step, extra: ExtraCommands): ActionStep | undefined {
  const action = recognise(step, extra);
  return action && !isRehearsal(step) && !isDryByVariable(action) ? action : undefined;
}

/** Scripts heed a variable such as `DRY_RUN`, and npm its own. Git and the other tools know of none. */
function isDryByVariable({ step, scripted }: ActionStep): boolean {
  const settings = scripted
    ? [...step.environment, ...step.args]
    : step.environment.filter((setting) => /npm$/.test(step.program) && /^npm_config_/i.test(setting));
  const value = settings
    .map((setting) => DRY_VARIABLE.exec(setting.slice(0, 100))?.[1])
    .findLast((one) => one !== undefined);
  return /^(?:1|true|yes|y|on)$/i.test(value ?? '');
}

function recognise(step: Step, extra: ExtraCommands): ActionStep | undefined {
  const { program, args } = step;
  const own = extra.actions.find(({ command }) => startsWith(step, command));
  if (own) return { step, kind: own.kind, command: summary(step), scripted: true };
  const request = requestOf(step);
  if (request) return requestAction(step, request);
  const write = sqlWriteOf(step);
  if (write) return { step, ...write };
  const [tool = '', ...rest] = RUNS_TOOLS.has(program) ? afterOptions(args, VALUED) : [];
  const known = inTable(step) ?? inTable({ program: tool, args: rest });
  const kind = known ?? kindByName(step);
  if (!kind) return undefined;
  if (program === 'git') return gitAction(step, kind);
  if (isForge(step)) return forgeAction(step, kind);
  return { step, kind, command: summary(step), verb: toolVerb(step, kind), scripted: !known };
}

function toolVerb({ program, args }: Step, kind: ActionKind): string | undefined {
  const words = operandsOf(args, VALUED).slice(0, 3);
  if (kind === 'release' && [program, ...words].some((word) => BUMPS.test(word))) return BUMPED_VERB;
  // What follows these is a name, which may be any word.
  const end = words.findIndex((word) => /^(?:apply|create|install|upgrade|push)$/.test(word));
  const verb = verbAmong(words.slice(0, end < 0 ? undefined : end).flatMap((word) => word.split(':')));
  // To update a database or a service is to migrate or to deploy it.
  return verb === 'edited' ? undefined : verb;
}

function requestAction(step: Step, { kind, method, address }: Request): ActionStep {
  const { program, args } = step;
  if (args[0] !== 'api') {
    const ignoresReply =
      /^(?:curl|https?|xh)$/.test(program) &&
      !args.some((word) => /^(?:-[sSLik]*f[sSLik]*|--fail.*|--check-status)$/.test(word));
    return { step, kind, command: `${program} ${method} ${address}`, answered: true, ignoresReply };
  }
  const fields = valuesOf(args, '-f', '-F', '--field', '--raw-field');
  const field = (key: string): string | undefined =>
    fields.find((pair) => pair.startsWith(`${key}=`))?.slice(key.length + 1);
  const mutation = /\b(close|update)Issue\b/.exec(field('query') ?? '')?.[1];
  const act = mutation ?? (method === 'PUT' && kind !== 'merge' && kind !== 'request' ? 'edit' : method.toLowerCase());
  const { repository, number } = readAddress(address);
  // All of GraphQL has one address, so only the mutation's name says what was done.
  const name = /\bmutation\b[^{]{0,400}\{\s*(?:\w+: ?)?(\w{1,60})/.exec(field('query') ?? '')?.[1];
  return {
    step,
    kind,
    command: `${program} api ${method} ${address}${name ? ` ${name}` : ''}`,
    answered: true,
    title: field('title'),
    target: number && kind !== 'request' && kind !== 'comment' ? `#${number}` : undefined,
    verb: verbAmong([act], field('state') ?? field('state_event')),
    repository,
  };
}

function kindByName(step: Step): ActionKind | undefined {
  const file = scriptFileOf(step);
  const names = file ? [stemOf(file)] : tasksOf(step);
  for (const parts of names.map(nameParts)) {
    const kind = ACTION_NAMES.find(([, word]) => parts.includes(word))?.[0];
    // `make release` most often builds with optimisation.
    if (!kind || (kind === 'release' && step.program.endsWith('make'))) continue;
    const verbs = step.args
      .filter((word) => !word.includes('/'))
      .slice(-1)
      .flatMap(nameParts);
    if (![...parts, ...verbs].some((part) => NOT_ACTION.has(part))) return kind;
  }
  return undefined;
}

/** The words up to the first option, and the few options that change what the action means. */
function summary({ path, args }: Step): string {
  const words = afterOptions(args, VALUED);
  const end = words.findIndex((word) => word.startsWith('-'));
  const leading = words.slice(0, end < 0 ? undefined : end).filter((word) => !word.includes('\n'));
  const file = valuesOf(args, '-f', '--filename')
    .slice(0, 1)
    .flatMap((name) => ['-f', name]);
  return typed([
    path,
    ...leading.slice(0, 6),
    ...(file.length ? file : args.filter((word) => SHOWN_OPTION.test(word))),
  ]);
}

function gitAction(step: Step, kind: ActionKind): ActionStep {
  const [verb = '', ...args] = gitWords(step.args);
  const operands = verb === 'commit' ? [] : operandsOf(args, kind === 'push' ? PUSH_OPTIONS : GIT_OPTIONS);
  const command = typed(['git', verb, ...args.filter((word) => SHOWN_OPTION.test(word)), ...operands]);
  const named = verb === 'rebase' || operands.some((word) => step.unexpanded.has(word)) ? [] : operands;
  if (kind === 'commit') return { step, kind, command, title: verb === 'commit' ? subjectOf(step, args) : undefined };
  const target =
    kind === 'push' ? (named.length > 1 && !hasOption(args, '--delete', '-d') ? named.join(' ') : undefined) : named[0];
  return { step, kind, command, target, verb: verb === 'rebase' ? 'rebased' : undefined };
}

function subjectOf(step: Step, args: string[]): string | undefined {
  const words = args.map((word) => (/^-[asqnv]+m$/.test(word) ? '-m' : word));
  const fromInput =
    valuesOf(words, '-F', '--file')[0] === '-' ? (step.input ?? step.pipedFrom?.input)?.text : undefined;
  const message = valuesOf(words, '-m', '--message')[0] ?? fromInput;
  return message?.startsWith('$') ? undefined : message?.trim().split('\n', 1)[0]?.trim();
}

function forgeVerb({ args }: Step, subcommand: string): string | undefined {
  if (subcommand === 'ready' && hasOption(args, '--undo')) return 'marked as a draft';
  if (subcommand === 'upload' || hasOption(args, '--edit-last')) return 'edited';
  return hasOption(args, '--delete-last') ? 'deleted' : verbAmong([subcommand]);
}

function forgeAction(step: Step, kind: ActionKind): ActionStep {
  const { program, args } = step;
  const valued = kind === 'merge' ? new Set([...FORGE_OPTIONS].filter((option) => option !== '-m')) : FORGE_OPTIONS;
  const [noun = '', verb = '', operand] = operandsOf(args, valued);
  const subject =
    operand && !/\s/.test(operand) && (kind === 'release' || !/^(?:create|new)$/.test(verb) || kind === 'request')
      ? operand
      : undefined;
  const number = /(?:^#?|\/)(\d+)$/.exec(subject?.slice(-40) ?? '')?.[1];
  const title = kind === 'merge' ? undefined : valuesOf(args, '--title', '-t')[0];
  const [repository = readAddress(subject).repository] = valuesOf(args, '-R', '--repo');
  return {
    step,
    kind,
    verb: forgeVerb(step, verb),
    repository: repository?.includes('$') ? undefined : repository,
    command: typed([
      program,
      noun,
      verb,
      ...(subject ? [subject] : []),
      ...args.filter((word) => word === '--auto' || word === '--draft'),
    ]),
    title: title?.startsWith('$') ? undefined : title,
    target:
      kind === 'release' && !step.unexpanded.has(subject ?? '')
        ? subject
        : number && kind !== 'request'
          ? `#${number}`
          : undefined,
  };
}

export function isForge({ program }: Step): boolean {
  return program === 'gh' || program === 'glab';
}

export function isQuiet({ args }: Step): boolean {
  return args.some((word) => /^(?:--quiet|-[a-z]{0,3}q[a-z]{0,3})$/.test(word));
}
