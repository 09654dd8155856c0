import { ACTION_KINDS, type ActionKind, type ExtraCommands, type Identity } from '../effects.ts';
import { afterOptions, hasOption, operandsOf, typed, valuesOf, wordSet } from '../syntax/arguments.ts';
import { isRehearsal, matcherOf, startsWith, VALUED } from '../syntax/command-table.ts';
import { gitWords, nameParts, scriptFileOf, stemOf, tasksOf } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';
import { requestOf } from './http.ts';
import { ACTION_NAMES, ACTIONS, NOT_ACTION_NAMES } from './table.ts';

/** An action as far as its command line tells. */
export interface ActionStep {
  step: Step;
  kind: ActionKind;
  command: string;
  title?: string;
  /** What its arguments name: `#212`, `v1.2.0`, `origin main`. */
  target?: string;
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
const SHOWN_OPTION = /^(?:--(?:amend|force|force-with-lease|tags|delete|prod|onto|continue)|-f)$/;

export function actionOf(step: Step, extra: ExtraCommands): ActionStep | undefined {
  const action = recognise(step, extra);
  return action && !isRehearsal(step) ? action : undefined;
}

function recognise(step: Step, extra: ExtraCommands): ActionStep | undefined {
  const { program, args } = step;
  const own = extra.actions.find(({ command }) => startsWith(step, command));
  if (own) return { step, kind: own.kind, command: summary(step) };
  const request = requestOf(step);
  if (request) {
    const client = args[0] === 'api' ? `${program} api` : program;
    const ignoresReply =
      /^(?:curl|https?|xh)$/.test(program) &&
      !args.some((word) => /^(?:-[sSLik]*f[sSLik]*|--fail.*|--check-status)$/.test(word));
    const title = valuesOf(args, '-f', '-F')
      .find((field) => field.startsWith('title='))
      ?.slice('title='.length);
    return { step, kind: request.kind, command: `${client} ${request.method} ${request.address}`, ignoresReply, title };
  }
  const [tool = '', ...rest] = RUNS_TOOLS.has(program) ? afterOptions(args, VALUED) : [];
  const kind = inTable(step) ?? inTable({ program: tool, args: rest }) ?? kindByName(step);
  if (!kind) return undefined;
  if (program === 'git') return gitAction(step, kind);
  return program === 'gh' || program === 'glab' ? forgeAction(step, kind) : { step, kind, command: summary(step) };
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
  return { step, kind, command, target };
}

function subjectOf(step: Step, args: string[]): string | undefined {
  const words = args.map((word) => (/^-[asqnv]+m$/.test(word) ? '-m' : word));
  const fromInput =
    valuesOf(words, '-F', '--file')[0] === '-' ? (step.input ?? step.pipedFrom?.input)?.text : undefined;
  const message = valuesOf(words, '-m', '--message')[0] ?? fromInput;
  return message?.startsWith('$') ? undefined : message?.trim().split('\n', 1)[0]?.trim();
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
  return {
    step,
    // `--auto` only asks for a merge, once the checks have passed.
    kind: kind === 'merge' && hasOption(args, '--auto') ? 'pull request' : kind,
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
