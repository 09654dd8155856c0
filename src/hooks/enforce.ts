import { randomUUID } from 'node:crypto';
import { withOwnProblems } from '../context.ts';
import { concernsOf } from '../guards/concerns.ts';
import { GUARD_LIMIT_MS, judge, wordingOf } from '../guards/judge.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { Problems } from '../runtime/problems.ts';
import { labelOf, storeOf } from '../session/session.ts';
import { clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';
import { reportProblems } from './failures.ts';
import type { HookProcess } from './handler.ts';
import { openHook } from './session-hook.ts';

/** For a call that may concern a guard, or that came while the configuration has a mistake. */
export async function enforceGuards(
  call: HookCall<'beforeTool'>,
  hook: HookProcess,
  root: string,
): Promise<HookAnswer> {
  const opened = await openHook(call, hook, GUARD_LIMIT_MS, root);
  const [session, mistakes] = [opened.session, opened.context.problems.all];
  const context = withOwnProblems(opened.context);
  const { store, config, problems } = context;
  const stored = storeOf(session, context);
  const callId = call.callId ?? randomUUID();
  const isFirstTry = (subject: string): boolean => stored.markers.isFirstTry(subject, callId);
  const concerns = concernsOf(call.tool, config.guards);
  const refusals = concerns ? await judge(call.tool, concerns, { ...context, session, isFirstTry }) : [];
  const isUnchecked = problems.all.length > 0;

  // A mistake in the configuration is the same at every call, so it is told once, or always if the store cannot remember.
  if (mistakes.length > 0 && (await new Problems().attempt(() => isFirstTry(mistakes.join('\n')))) !== false)
    problems.add(...mistakes);
  if (refusals.length + problems.all.length === 0) return {};
  await problems.attempt(() => {
    // The label is how a reset of the project finds what was just stored.
    stored.saveLabel(labelOf(session));
    for (const { guard } of refusals) store.project(session.project.id).addFiring(guard, `${stored.key} ${callId}`);
  });
  const notices = [
    ...refusals.slice(0, 1).map(({ what }) => `refused ${clip(oneLine(what), 120)}.`),
    ...(isUnchecked ? ['A guard could not check this call.'] : []),
    ...(problems.all.length > 0 ? [await reportProblems(problems.all, session, context)] : []),
  ];
  return { refusal: wordingOf(refusals) || undefined, notice: `dogear: ${notices.join(' ')}` };
}
