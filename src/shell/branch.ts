import type { Output } from './outcome/output.ts';
import { outcomeOf } from './outcome/settle.ts';
import type { Fate } from './outcome/trace.ts';
import { hasOption, operandsOf, valuesOf } from './syntax/arguments.ts';
import { gitFolderOf, gitWords } from './syntax/scripts.ts';
import type { Step } from './syntax/step.ts';
import { undoOf } from './undo.ts';

export function switchesBranch({ program, args }: Step): boolean {
  return program === 'git' && /^(?:checkout|switch)$/.test(gitWords(args)[0] ?? '') && !args.includes('--');
}

export interface Switch {
  folder: string;
  /** A branch or a commit as the line names it, or `-` for the one before. */
  to: string;
  /** How many of the line's checks came before it. */
  checksBefore: number;
}

const CREATES = ['-b', '-B', '-c', '-C', '--create', '--orphan'];
const STAYED =
  /would be overwritten|did not match any|invalid reference|is already (?:used|checked out)|resolve your current index|^Updated \d+ paths? from/m;

/** Each change of what is checked out, in order. Unlike `branchAfter`, it need not be sure that the name is a branch's. */
export function switchesIn(steps: Step[], checks: Step[], output: Output, fates: Map<Step, Fate>): Switch[] {
  const made = steps.filter((step) => {
    const fate = fates.get(step);
    if (!switchesBranch(step) || step.adrift || !fate?.ran || !fate.endings.includes('ok')) return false;
    return !undoOf(step) && !STAYED.test(output.sectionOf(step).text);
  });
  return made.flatMap((step, index) => {
    const args = gitWords(step.args).slice(1);
    const [operand] = operandsOf(args);
    const tracked = hasOption(args, '-t', '--track') ? operand?.replace(/^[^/]*\//, '') : operand;
    const name = valuesOf(args, ...CREATES)[0] ?? tracked;
    const checksBefore = checks.filter((check) => steps.indexOf(check) < steps.indexOf(step)).length;
    // A line that runs a check elsewhere may keep its own branch in a variable, in order to go back.
    const goesBack = name === '@{-1}' || (index > 0 && checksBefore > 0 && step.unexpanded.has(name ?? ''));
    const to = goesBack ? '-' : name;
    return to && to !== 'HEAD' ? { folder: gitFolderOf(step), to, checksBefore } : [];
  });
}

/** The branch that a line's opening `git status` names. Codex records a branch only when a session starts. */
export function branchShown(steps: Step[], folder: string, output: string): string | undefined {
  const [step] = steps;
  if (step?.program !== 'git' || gitWords(step.args)[0] !== 'status' || gitFolderOf(step) !== folder) return undefined;
  return steps.some(switchesBranch) ? undefined : /^\s*(?:On branch|##) (\S+?)(?:\.\.\.|\r?\n|$)/.exec(output)?.[1];
}

/** The branch that the line left checked out in `folder`. */
export function branchAfter(steps: Step[], folder: string, output: Output, fates: Map<Step, Fate>): string | undefined {
  const step = steps.findLast((one) => switchesBranch(one) && fates.get(one)?.endings.length);
  if (!step || step.adrift || gitFolderOf(step) !== folder || outcomeOf(fates.get(step)) !== 'ok') return undefined;
  const [verb, ...args] = gitWords(step.args);
  const [operand] = operandsOf(args);
  const announced = [...output.text.matchAll(/^(?:Switched to (?:and reset |a new )?branch|Already on) '(.+)'$/gm)].at(
    -1,
  )?.[1];
  // `git checkout x` may name a file, a tag or a commit.
  const isBranch = (verb === 'switch' && !hasOption(args, '-d', '--detach', '-t', '--track')) || operand === announced;
  const name = operand === '-' ? announced : (valuesOf(args, ...CREATES)[0] ?? (isBranch ? operand : undefined));
  return name && step.unexpanded.has(name) ? announced : name;
}
