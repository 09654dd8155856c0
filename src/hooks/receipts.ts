// The moments at which a hook takes receipts although it has no other use for the record.
import { attempt } from '../failure.ts';
import type { HookAnswer } from '../hosts/contract/hooks.ts';
import { mayHoldReceipts, recentHolders } from '../session/receipt-holders.ts';
import type { Run, Session } from '../session/session.ts';

async function takeFrom(session: Session, run: Run): Promise<void> {
  const [{ loadSession }, { takeReceipts }] = await Promise.all([
    import('../session/load.ts'),
    import('../session/receipts.ts'),
  ]);
  await takeReceipts(await loadSession(session, run), run);
}

export async function atSessionEnd(session: Session, run: Run): Promise<HookAnswer> {
  if (await mayHoldReceipts(session)) await takeFrom(session, run);
  return {};
}

/** A new session can start before the one that handed over has ended, as after `/clear`. */
export async function takeRecentReceipts({ project }: Session, run: Run): Promise<void> {
  await attempt(run.problems, async () => {
    for (const label of recentHolders(project.id)) {
      const holder = (await import('../session/list.ts')).sessionOf(label);
      if (holder) await takeFrom(holder, run);
    }
  });
}
