import { resolvePath } from '../text/paths.ts';
import { bumpedManifest, identityOf } from './actions/identity.ts';
import { type ActionReading, readActions } from './actions/read-action.ts';
import { type ActionStep, actionOf } from './actions/recognise.ts';
import { QUEUED_VERB } from './actions/verbs.ts';
import { branchAfter, switchesBranch, switchesIn } from './branch.ts';
import { asCheck, type Check, scriptShown } from './checks/check.ts';
import { readChecks } from './checks/read-check.ts';
import { checkOf } from './checks/recognise.ts';
import { withWorstRounds } from './checks/rounds.ts';
import { whyUnstarted } from './checks/unstarted.ts';
import type { Action, CallResult, Course, Effects, ExtraCommands, Outcome, ShellCommand } from './effects.ts';
import { readFiles, touchesFiles } from './files/read-files.ts';
import { decisiveLine } from './outcome/decisive-line.ts';
import { readOutput } from './outcome/output.ts';
import { outcomeOf, type Reading, settle } from './outcome/settle.ts';
import { hidesFailure } from './outcome/status.ts';
import type { Fate } from './outcome/trace.ts';
import { ranSwapped, swapsIn } from './swaps.ts';
import { parseLine } from './syntax/parse-line.ts';
import { computedFolderOf, gitFolderOf } from './syntax/scripts.ts';
import type { CommandLine, Step } from './syntax/step.ts';
import { mayUndo, undoingIn } from './undo.ts';

// A task runner may put the task's name before each line.
const TASK_PREFIX = /^\[(?:test|lint|build)[\w:-]*\] /gm;

/**
 * What a command line did. Without a result, its checks and actions are `unknown` and it has touched no file.
 * A line past `LINE_LIMITS` has no effects.
 */
export function readCommand(command: ShellCommand, result: CallResult | undefined, extra: ExtraCommands): Effects {
  return followCommand(command, result, extra).effects;
}

/** The same, with the course of a line that has a result. */
export function followCommand(
  command: ShellCommand,
  result: CallResult | undefined,
  extra: ExtraCommands,
): { effects: Effects; course?: Course } {
  const line = parseLine(command);
  const steps = line?.steps ?? [];
  const actions = steps
    .map((step) => actionOf(step, extra))
    .filter((action) => action !== undefined)
    .map((action) => ({ ...action, identity: identityOf(action, steps) }));
  const checks = steps
    .filter((step) => !actions.some((action) => action.step === step))
    .map((step) => checkOf(step, extra))
    .filter((check) => check !== undefined);
  const known = { steps, checks: new Map<Step, Check>(), actions: actions.map(({ step }) => step) };
  if (
    !line ||
    !result ||
    !(
      actions.length ||
      checks.length ||
      steps.some((step) => touchesFiles(step) || switchesBranch(step) || mayUndo(step))
    )
  ) {
    const effects = {
      checks: checks.map((check) => asCheck(check, steps, 'unknown')),
      actions: actions.map((action) => asAction(action, 'unknown')),
      reads: [],
      writes: [],
    };
    return { effects, course: line && result && { ...known, settled: settledLater(line, result) } };
  }

  const output = readOutput(result.output, steps);
  const checkReadings = readChecks(checks, output);
  const actionReadings = readActions(actions, steps, output);
  const readings = new Map<Step, Reading>();
  for (const [{ step }, { reading }] of checkReadings) if (reading) readings.set(step, reading);
  for (const [{ step, ignoresReply }, { reading }] of actionReadings)
    if (reading && !ignoresReply) readings.set(step, reading);
  const fates = settle(line, result, output, readings);
  const detailOf = (step: Step): string | undefined =>
    decisiveLine(output.sectionOf(step).text.replace(TASK_PREFIX, ''));

  const ran = checks.filter(({ step }) => fates.get(step)?.endings.length);
  const swaps = (ran.length ? swapsIn(steps, fates) : []).filter((swap) =>
    ran.some(({ step }) => swap.steps.includes(step)),
  );
  const filtered = ran.filter((check) => checkReadings.get(check)?.seenThrough).map(({ step }) => step);
  // With `pipefail`, an exit status may bear out what came through a filter.
  const unaided = filtered.length
    ? settle(line, result, output, new Map([...readings].filter(([step]) => !filtered.includes(step))))
    : fates;
  for (const check of ran) {
    const { reading, atBest, ranNothing, seenThrough, hiddenBy, counts } = checkReadings.get(check) ?? {};
    const settled = provenOutcome(check.step, reading, fates.get(check.step));
    const outcome = settled === 'ok' ? (atBest ?? (ranNothing ? 'unknown' : 'ok')) : settled;
    // Numbers that disagree with the outcome are about only a part of the run.
    const isCounted =
      counts && !result.cutShort && (outcome === 'unknown' || (outcome === 'failed') === counts.faults > 0);
    const refusal = outcome === 'failed' ? whyUnstarted(check, counts, output) : undefined;
    known.checks.set(check.step, {
      ...asCheck(check, steps, outcome, output.text),
      ...(outcome === 'ok' && outcomeOf(unaided.get(check.step)) !== 'ok' && { seenThrough }),
      ...(outcome === 'failed' && { detail: detailOf(check.step), hiddenBy }),
      ...(refusal ? { unstarted: true, detail: refusal } : isCounted && { counts: counts.text }),
      script: scriptShown(check, output.sectionOf(check.step).text),
      swapped: ranSwapped(check.step, steps, swaps),
    });
  }
  const told = withWorstRounds(known.checks, output);
  const effects: Effects = {
    checks: [...told.values()],
    actions: [],
    ...readFiles(steps, result, output, fates, swaps),
  };
  for (const [action, reading] of actionReadings) {
    const fate = fates.get(action.step);
    const outcome = actionOutcome(action, reading, fate);
    if (fate?.endings.length) {
      effects.actions.push(
        ...actionsDone(action, reading, outcome, outcome === 'failed' ? detailOf(action.step) : undefined),
      );
    } else if (action.step.repeated && steps.some((step) => step.repeated && fates.get(step)?.endings.length)) {
      // The round that left the loop did not reach it, but earlier ones may have.
      effects.actions.push(asAction(action, 'unknown'));
    } else if (result.exitCode && effects.actions.every((earlier) => earlier.outcome === 'ok')) {
      // The agent meant it to happen, so the first action that a failure kept from running is worth a line.
      effects.actions.push({
        ...asAction(action, 'failed'),
        skipped: true,
        detail: decisiveLine(output.text),
      });
    }
  }
  const folder = resolvePath(command.folder, '.');
  effects.switches = switchesIn(steps, [...told.keys()], output, fates);
  return {
    effects: {
      ...effects,
      branch: branchAfter(steps, folder, output, fates),
      ...undoingIn(steps, folder, output, fates),
    },
    course: { ...known, settled: () => ({ output, fates }) },
  };
}

function settledLater(line: CommandLine, result: CallResult): Course['settled'] {
  let settled: ReturnType<Course['settled']> | undefined;
  return () => {
    const output = settled?.output ?? readOutput(result.output, line.steps);
    settled ??= { output, fates: settle(line, result, output, new Map()) };
    return settled;
  };
}

/** How a step ended, where a good exit status counts only if it is the work's own. */
function provenOutcome(step: Step, reading: Reading | undefined, fate: Fate | undefined): Outcome {
  const settled = outcomeOf(fate);
  if (settled !== 'ok' || !hidesFailure(step)) return settled;
  return reading === 'failed' ? 'failed' : reading === 'done' || reading === 'passed' ? 'ok' : 'unknown';
}

/** What goes on record of an action that ran, or may have. */
function actionsDone(
  action: ActionStep,
  { reading, receipts = [{}], shown, shortfall, rejected, part }: ActionReading,
  outcome: Outcome,
  detail: string | undefined,
): Action[] {
  if (outcome === 'failed') {
    // Git's last line is often advice, which names no cause.
    const failure = { ...asAction(action, outcome), refs: rejected, detail: detail?.replace(/^hint: .*/, '') };
    return part ? [{ ...asAction(action, 'ok'), ...part }, failure] : [failure];
  }
  if (shortfall === 'no change' && reading !== 'failed') return [];
  if (shortfall === 'queued' && outcome === 'ok')
    return [{ ...asAction(action, 'unknown'), action: 'pull request', verb: QUEUED_VERB }];
  if (shortfall || outcome === 'unknown') return [{ ...asAction(action, 'unknown'), ...shown }];
  const made = asAction(action, outcome);
  return receipts.map(({ receipt, title, repository, refs }) => ({
    ...made,
    refs,
    receipt: receipt ?? made.receipt,
    title: title ?? made.title,
    repository: repository ?? made.repository,
  }));
}

function actionOutcome(
  { step, ignoresReply }: ActionStep,
  { reading, outcome }: ActionReading,
  fate: Fate | undefined,
): Outcome {
  if (outcome) return outcome;
  // Whether it failed or was never reached, it did not happen.
  if (fate?.endings.every((ending) => ending === 'failed')) return 'failed';
  const settled = provenOutcome(step, reading, fate);
  if (!ignoresReply) return settled === 'ok' && reading === 'failed' ? 'unknown' : settled;
  return reading === 'failed' ? 'failed' : reading === 'done' && !fate?.endings.includes('cut') ? 'ok' : 'unknown';
}

function asAction(action: ActionStep, outcome: Outcome): Action {
  const { step, kind, command, title, target, verb, repository, identity } = action;
  const manifest = bumpedManifest(action);
  const computedFolder = computedFolderOf(step);
  const folder = step.adrift || computedFolder ? undefined : step.program === 'git' ? gitFolderOf(step) : step.folder;
  return {
    action: kind,
    command,
    outcome,
    title,
    receipt: target,
    verb,
    repository,
    folder,
    computedFolder,
    identity,
    manifest,
  };
}
