import type { Output } from './outcome/output.ts';
import { outcomeOf } from './outcome/settle.ts';
import type { Fate } from './outcome/trace.ts';
import { hasOption, operandsOf, valuesOf } from './syntax/arguments.ts';
import { gitFolderOf, gitWords } from './syntax/scripts.ts';
import type { Step } from './syntax/step.ts';

export function switchesBranch({ program, args }: Step): boolean {
  return program === 'git' && /^(?:checkout|switch)$/.test(gitWords(args)[0] ?? '') && !args.includes('--');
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
  const name =
    operand === '-'
      ? announced
      : (valuesOf(args, '-b', '-B', '-c', '-C', '--create')[0] ?? (isBranch ? operand : undefined));
  return name && step.unexpanded.has(name) ? announced : name;
}
