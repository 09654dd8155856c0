// Which calls with no result may still be running.

import { coverageTest } from '../record/checks.ts';
import type { OpenCall } from '../record/record.ts';
import type { Situation } from './situation.ts';
import { requestsSince } from './work.ts';

const MOST_STEPS_SINCE = 8;
const LONG_LIVED =
  /\b(?:dev|serve|server|runserver|start|watch|preview|up|tail (?:-n ?\S+ )?-\w*[fF]|port|listen)\b(?!\/)/;

/** A check, an action or a subagent, and so no server that was left on. */
export function isAwaited({ state }: Situation, call: OpenCall): boolean {
  return call.kind !== 'command' || [...state.checks, ...state.actions].some(({ callId }) => callId === call.callId);
}

/** Where a host keeps no file of a job's output, it tells of the end only if asked. So an old one is most likely over. */
function wasGivenUp(situation: Situation, call: OpenCall): boolean {
  if (call.kind !== 'command' || call.background?.outputPath) return false;
  const { state } = situation;
  const awaited = isAwaited(situation, call);
  const stepsSince = state.steps.filter(({ kind, at }) => kind === 'command' && at > call.at).length;
  const isOld = requestsSince(state, call.at) > (awaited ? 1 : 0) || (!awaited && stepsSince > MOST_STEPS_SINCE);
  return isOld && !LONG_LIVED.test(call.line);
}

/** A later run has given the verdict on all that the job was checking. */
function isOvertaken({ state: { checks } }: Situation, call: OpenCall): boolean {
  const covers = coverageTest();
  const own = checks.filter(({ callId }) => callId === call.callId);
  const later = checks.filter(({ at, outcome }) => at > call.at && outcome !== 'unknown');
  return own.length > 0 && own.every((check) => later.some((other) => covers(other, check)));
}

export function runningJobs(situation: Situation): OpenCall[] {
  return situation.state.running.filter((call) => !wasGivenUp(situation, call) && !isOvertaken(situation, call));
}
