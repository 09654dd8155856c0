import { randomUUID } from 'node:crypto';
import { Deadline } from '../deadline.ts';
import { attempt } from '../failure.ts';
import { concernsOf } from '../guards/concerns.ts';
import { DEADLINE_MS, judge, wordingOf } from '../guards/judge.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import type { Host } from '../hosts/contract/host.ts';
import { keyOf, saveLabel, startRun } from '../session/session.ts';
import { noteFiring } from '../store/guard-log.ts';
import { isFirstTry } from '../store/tries.ts';
import { clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';
import { keepProblems, sessionOfCall } from './call-session.ts';

/** For a call that may concern a guard, or that came while the configuration is broken. */
export async function enforce(
  host: Host,
  call: HookCall & { moment: 'beforeTool' },
  root: string,
): Promise<HookAnswer> {
  const session = sessionOfCall(host, call);
  const run = await startRun({ ...session.project, root }, new Deadline(DEADLINE_MS));
  const callId = call.callId ?? randomUUID();
  const firstTry = (subject: string): boolean => isFirstTry(keyOf(session), subject, callId);
  const mistakes = run.problems.splice(0);
  const scene = { root, folder: call.folder, run, session, firstTry };
  const concerns = concernsOf(call.tool, run.config.guards);
  const refusals = concerns ? await judge(call.tool, concerns, scene) : [];
  const unchecked = run.problems.length > 0;

  // A mistake in the configuration is the same at every call, so it is told once.
  if (mistakes.length > 0 && (await attempt([], () => firstTry(mistakes.join('\n')))) !== false)
    run.problems.push(...mistakes);
  if (refusals.length + run.problems.length === 0) return {};
  await attempt(run.problems, () => {
    // The label is how a reset of the project finds what was just stored.
    saveLabel(session);
    for (const { guard } of refusals) noteFiring(session.project.id, guard, `${keyOf(session)} ${callId}`);
  });
  const notices = [
    ...refusals.slice(0, 1).map(({ what }) => `refused ${clip(oneLine(what), 120)}.`),
    ...(unchecked ? ['A guard could not check this call.'] : []),
    ...(run.problems.length > 0 ? [await keepProblems(session, run.problems)] : []),
  ];
  return { refusal: wordingOf(refusals) || undefined, notice: `dogear: ${notices.join(' ')}` };
}
