import { nameOf } from '../../text/paths.ts';
import type { CallResult, Effects } from '../effects.ts';
import type { Output } from '../outcome/output.ts';
import { complaintsAbout, outcomeOf } from '../outcome/settle.ts';
import type { Fate } from '../outcome/trace.ts';
import type { Swap } from '../swaps.ts';
import type { Step } from '../syntax/step.ts';
import { brokeOff, inlineWrites } from './inline-writes.ts';
import { readsOf } from './reads.ts';
import { redirectedWrites, writesOf } from './writes.ts';

export function touchesFiles(step: Step): boolean {
  return readsOf(step).reads.length + redirectedWrites(step).length + writesOf(step).length > 0;
}

/** The reads and writes that are known to have happened, without the writes that the line took back. */
export function readFiles(
  steps: Step[],
  result: CallResult,
  output: Output,
  fates: Map<Step, Fate>,
  swaps: Swap[],
): Pick<Effects, 'reads' | 'writes'> {
  const reads: Effects['reads'] = [];
  const writes: Effects['writes'] = [];
  for (const step of steps) {
    const fate = fates.get(step);
    // A path in a container is not the file of that name here.
    if (!fate?.ran || (step.adrift && step.wrappers.length)) continue;
    const outcome = outcomeOf(fate);
    const ranThrough = (): boolean =>
      inlineWrites(step).length > 0 && !result.cutShort && !brokeOff(output.sectionOf(step).text);
    const succeeded = outcome === 'ok' || (outcome === 'unknown' && ranThrough());
    const complaints = succeeded ? [] : complaintsAbout(step, output.sectionOf(step).text);
    const isSpared = ({ path }: { path: string }): boolean =>
      !complaints.some((line) => line.slice(line.indexOf(':')).includes(nameOf(path)));
    const ofSeveral = complaints.length > 0 && /^(?:cat|head|tail|rm)$/.test(step.program);
    const happened = (file: { path: string }): boolean => succeeded || (ofSeveral && isSpared(file));
    const shown = readsOf(step);
    const isAll =
      shown.verbatim &&
      succeeded &&
      output.lost === 'nothing' &&
      steps.every((other) => other === step || other.program === 'cd' || step.pipedTo.includes(other));
    reads.push(...shown.reads.filter(happened).map((read) => (isAll ? { ...read, text: result.output } : read)));
    const opened = redirectedWrites(step).filter((write) => isSpared(write) && (succeeded || write.text === undefined));
    // A group's redirection takes what all of its steps print.
    const isShared = steps.some(
      (other) => other !== step && other.redirections.some((one) => step.redirections.includes(one)),
    );
    const own = [
      ...opened.map(({ text, ...write }) => (isShared || text === undefined ? write : { ...write, text })),
      ...writesOf(step).filter(happened),
    ];
    writes.push(
      ...own.filter(({ path }) => !swaps.some((swap) => swap.exact && swap.path === path && swap.steps.includes(step))),
    );
  }
  return {
    reads,
    writes: writes.filter(
      (write, index) => write.path !== writes[index + 1]?.path || write.change !== writes[index + 1]?.change,
    ),
  };
}
