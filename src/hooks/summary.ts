// Claude Code hands over a summary in a hook that does not say whose it is. Only the open compactions can tell.

import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { KnownSecrets } from '../secrets/known.ts';
import { storeOf } from '../session/session.ts';
import type { OpenCompaction } from '../store/schemas.ts';
import { reportProblems } from './failures.ts';
import type { HookProcess } from './handler.ts';
import { HOOK_LIMIT_MS } from './handler.ts';
import { openHook } from './session-hook.ts';

/** No summariser takes this long, so a compaction that is still open by then has failed. */
const LONGEST_COMPACTION_MS = 30 * 60_000;

export function hasLapsed({ at }: OpenCompaction, now: number): boolean {
  return now - at > LONGEST_COMPACTION_MS;
}

/**
 * The summary goes to the one compaction that is open. If several are, or that one already has another summary, none of
 * them gets any. It reads no transcript or record, and skips the store's upkeep.
 */
export async function keepSummary(call: HookCall<'summarised'>, hook: HookProcess): Promise<HookAnswer> {
  const { session, context } = await openHook(call, hook, HOOK_LIMIT_MS / 2);
  const { problems, clock } = context;
  const [stored, at] = [storeOf(session, context), clock.now()];
  await problems.attempt(() => {
    const open = stored.openCompactions().filter((compaction) => !hasLapsed(compaction, at));
    for (const compaction of open) {
      context.secrets.set(stored.key, new KnownSecrets(stored.key).recall(compaction.secrets));
      const text = open.length === 1 ? context.redact(call.summary) : '';
      // A duplicate hook brings the same text again.
      const isOnlyOne = text === (compaction.summary?.text ?? text);
      stored.saveOpenCompaction({ ...compaction, summary: { at, text: isOnlyOne ? text : '' } });
    }
  });
  if (problems.all.length > 0) await reportProblems(problems.all, session, context);
  return {};
}
