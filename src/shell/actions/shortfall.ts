// Ways in which an action can end well and yet not have done the thing.
import type { Output } from '../outcome/output.ts';
import { isAlone, viewOf } from '../outcome/view.ts';
import { hasOption } from '../syntax/arguments.ts';
import { isRehearsal } from '../syntax/command-table.ts';
import { type ActionStep, isForge, isQuiet } from './recognise.ts';
import { DRY_RUN, NO_CHANGE, PAUSED, QUEUED, RECEIPTS } from './signs.ts';

/** `doubt`: the output leaves open whether anything changed. */
export type Shortfall = 'no change' | 'queued' | 'doubt';

/** `unproved` holds the actions whose reports look like this one's and that left no receipt. */
export function shortfallOf(action: ActionStep, unproved: ActionStep[], output: Output): Shortfall | undefined {
  if (!unproved.includes(action)) return rehearsed(action, output);
  return rehearsed(action, output) ?? unchanged(action, unproved.length, output) ?? unmerged(action, output);
}

function unmerged({ step, kind, answered }: ActionStep, output: Output): Shortfall | undefined {
  if (kind !== 'merge') return undefined;
  const { text } = output.sectionOf(step);
  if (step.program === 'git') return PAUSED.test(text) ? 'doubt' : undefined;
  if (answered) return /"merge_when_pipeline_succeeds": ?true/.test(text) ? 'queued' : undefined;
  // Away from a terminal, gh takes a merge without a strategy only for a branch that has a queue.
  const lacksStrategy =
    step.program === 'gh' && !step.args.some((word) => /^(?:--(?:merge|squash|rebase|admin)|-d?[msr]d?)$/.test(word));
  if (hasOption(step.args, '--auto') || lacksStrategy || QUEUED.test(text)) return 'queued';
  // glab waits for a running pipeline unless told otherwise, and says which it did.
  return step.program === 'glab' && !viewOf(step, output).anything ? 'doubt' : undefined;
}

/** Git and the forges' clients rehearse only when a flag says so, and their output quotes titles that may say anything. */
function rehearsed({ step, kind, answered, scripted }: ActionStep, output: Output): Shortfall | undefined {
  const { text, steps } = output.sectionOf(step);
  if (answered || step.program === 'git' || isForge(step) || steps.some(isRehearsal)) return undefined;
  const last = [...text.matchAll(DRY_RUN)].at(-1);
  if (!last) return undefined;
  // A script may rehearse first and then act, and the words may be another step's.
  const after = text.slice(last.index + last[0].length);
  const goesOn = scripted && RECEIPTS[kind]?.some((sign) => sign.test(after));
  return goesOn || !isAlone(step, output) ? 'doubt' : 'no change';
}

function unchanged(action: ActionStep, unproved: number, output: Output): Shortfall | undefined {
  const { step, kind, scripted } = action;
  const { text } = output.sectionOf(step);
  const { start, end } = viewOf(step, output);
  const sign = NO_CHANGE[kind];
  // A script that deploys has many parts, and one with nothing to do does not speak for the rest.
  if (!sign || (scripted && kind === 'deploy')) return undefined;
  // The pull after a forge's merge may find nothing new.
  if (kind === 'merge' && isForge(step) && !text.includes('already merged')) return undefined;
  const count = text.match(sign)?.length ?? 0;
  if (count) {
    // A deploy reports on each resource, so all of its report must be seen.
    const isSure = kind === 'deploy' ? start && end && unproved === 1 : count >= unproved;
    return isSure && !step.repeated ? 'no change' : 'doubt';
  }
  // In any language, git takes one line to say that there is nothing to merge, and more to merge.
  const isOneLine = start && end && isAlone(step, output) && /^.+$/.test(text.trim()) && !isQuiet(step);
  return kind === 'merge' && step.program === 'git' && isOneLine && !text.includes('refs/') ? 'doubt' : undefined;
}
