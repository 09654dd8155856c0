// What makes two runs the same check.
import type { CheckKind, Outcome } from '../effects.ts';
import { typed } from '../syntax/arguments.ts';
import { gitWords } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';
import type { CheckStep } from './recognise.ts';

export interface Check {
  check: CheckKind;
  /** The command as a person would type it again, without pipes and redirections: `npm test`. */
  command: string;
  /** Where it ran. Runs with the same command and folder are the same check. */
  folder: string;
  outcome: Outcome;
  /** The decisive line of a failure. */
  detail?: string;
}

const TIMING = /^(?:time|g?timeout)$/;

/** A check that runs while the work is stashed says nothing about the work. */
function runsStashed(step: Step, steps: Step[]): boolean {
  const earlier = steps.slice(0, steps.indexOf(step));
  // A copy may have put the work back.
  const stash = earlier
    .slice(earlier.findLastIndex(({ program }) => program === 'cp' || program === 'mv') + 1)
    .map(({ program, args }) => (program === 'git' ? gitWords(args) : []))
    .findLast(([verb, action]) => verb === 'stash' && action !== 'list' && action !== 'show');
  return stash !== undefined && /^(?:push$|save$|-|$)/.test(stash[1] ?? '');
}

export function asCheck({ step, kind }: CheckStep, steps: Step[], outcome: Outcome): Check {
  // A time limit or a variable does not make it another check.
  const start = step.wrappers.findIndex((word) => !TIMING.test(word) && !/^(?:env$|-|\d|\w+=)/.test(word));
  const wrappers = start < 0 ? [] : step.wrappers.slice(start);
  const command = `${runsStashed(step, steps) ? 'git stash && ' : ''}${typed([...wrappers, step.path, ...step.args])}`;
  return { check: kind, command, folder: step.folder, outcome };
}
