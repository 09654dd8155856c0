import { outcomeOf } from './outcome/settle.ts';
import type { Fate } from './outcome/trace.ts';
import { operandsOf } from './syntax/arguments.ts';
import { gitFolderOf, gitWords } from './syntax/scripts.ts';
import type { Step } from './syntax/step.ts';

/** A branch was moved back by so many commits, or to the one with this hash. */
export interface Reset {
  commits?: number;
  to?: string;
}

/** The earlier work that a command line took back. */
export interface Undoing {
  reset?: Reset;
}

export function mayUndo(step: Step): boolean {
  return resetOf(step) !== undefined;
}

export function undoingIn(steps: Step[], folder: string, fates: Map<Step, Fate>): Undoing {
  return { reset: resetIn(steps, folder, fates) };
}

/** Where a `git reset` moves the branch, if the line says. One that names paths moves nothing. */
function resetOf({ program, args }: Step): Reset | undefined {
  const [verb, ...rest] = program === 'git' ? gitWords(args) : [];
  const [target = '', ...paths] = verb === 'reset' && !rest.includes('--') ? operandsOf(rest) : [];
  if (paths.length > 0) return undefined;
  const [, carets, number] = /^(?:HEAD|@)(?:([~^]+)|~(\d{1,3}))$/.exec(target) ?? [];
  if (carets || number) return { commits: carets?.length ?? Number(number) };
  return /^[0-9a-f]{7,40}$/.test(target) ? { to: target } : undefined;
}

/** The reset that the line ran in `folder` before it made any commit. */
function resetIn(steps: Step[], folder: string, fates: Map<Step, Fate>): Reset | undefined {
  const step = steps.find((one) => resetOf(one) || (one.program === 'git' && gitWords(one.args)[0] === 'commit'));
  return step && !step.adrift && gitFolderOf(step) === folder && outcomeOf(fates.get(step)) === 'ok'
    ? resetOf(step)
    : undefined;
}
