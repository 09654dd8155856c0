// A loop that runs one check again and again asks whether it ever fails.
import { groupBy } from '../../text/groups.ts';
import { switchesBranch } from '../branch.ts';
import { decisiveLine } from '../outcome/decisive-line.ts';
import type { Output } from '../outcome/output.ts';
import type { Step } from '../syntax/step.ts';
import type { Check } from './check.ts';
import { countsIn } from './counts.ts';

type Run = [Step, Check];

function worstOf(rounds: Run[], all: Run[], output: Output): Run[] {
  const failed = rounds.filter(([, { outcome }]) => outcome === 'failed');
  const doubtful = rounds.filter(([, { outcome }]) => outcome === 'unknown');
  if (failed.length || !doubtful.length) return (failed.length ? failed : rounds).slice(-1);
  return doubtful.slice(-1).map(([step, check]) => {
    const { text, steps } = output.sectionOf(step);
    // Where rounds print one after another, there is no telling which of them failed, and no need to.
    const isOwn = all.every((run) => rounds.includes(run) || !steps.includes(run[0]));
    const hasFailed = isOwn && Boolean(countsIn(text, check.check)?.faults);
    return [step, hasFailed ? { ...check, outcome: 'failed', detail: decisiveLine(text) } : check];
  });
}

/** The line's checks, with only the worst of those that a loop repeats. One that switches branches tests other code each time. */
export function withWorstRounds(checks: Map<Step, Check>, output: Output): Map<Step, Check> {
  const runs = [...checks];
  const groups = groupBy(runs, ([{ loop }, { command, folder, stashed, swapped }]) =>
    loop && !loop.some(switchesBranch)
      ? [runs.findIndex(([step]) => step.loop === loop), command, folder, stashed, swapped].join('\n')
      : '',
  );
  const kept = [...groups].flatMap(([key, same]) => (key && same.length > 1 ? worstOf(same, runs, output) : same));
  const order = [...checks.keys()];
  return new Map(kept.sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)));
}
