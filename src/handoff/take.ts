// A session takes over another: the one that was left for it, or one that it names.

import { composeBrief, type Occasion } from '../brief/compose.ts';
import type { Context } from '../context.ts';
import { withOwnProblems } from '../context.ts';
import { applyOrRelay, openRelay } from '../notes/relay/send.ts';
import type { Situation } from '../progress/situation.ts';
import { Failure } from '../runtime/failure.ts';
import { chainOf } from '../session/chain.ts';
import { locate } from '../session/find.ts';
import { loadSession } from '../session/load.ts';
import { saveSessionIfPossible } from '../session/save.ts';
import type { Session } from '../session/session.ts';
import { keyOf, labelOf, nameOfSession, sessionOfLabel, storeOf } from '../session/session.ts';
import { blankSituation } from '../situation/blank.ts';
import { gatherSituation } from '../situation/gather.ts';
import { briefFor } from '../situation/hook-brief.ts';
import { treeOf } from '../store/project-store.ts';
import type { Handoff } from '../store/schemas.ts';
import { bytesOf } from '../text/clip.ts';

export interface Takeover {
  brief: string;
  /** The session that the heir continued until now. */
  replaced?: Session;
  /** With this, the takeover counts only if the line reaches the transcript. */
  relayLine?: string;
}

/** The new session has none of the old one's prompts or files, whatever its host would keep over a compaction. */
async function handedOver(from: Session, to: Session, context: Context): Promise<[Situation, Occasion]> {
  const loaded = await loadSession(await locate(from, context), context);
  // With the record saved, the chain holds even if the host removes the transcript.
  await saveSessionIfPossible(loaded, context);
  const situation = await gatherSituation(loaded, context, context.folder);
  const { command, reloaded, budget } = blankSituation(situation.root, [], to, context);
  const state = { ...situation.state, planMode: false };
  return [
    { ...situation, state, today: context.clock.now(), keptPromptBytes: 0, command, reloaded, budget },
    { occasion: 'handoff', fromHost: from.host.title },
  ];
}

function noteDelivery(text: string, to: Session, context: Context): void {
  const [stored, at] = [storeOf(to, context), context.clock.now()];
  stored.saveDeliveredBrief({ at, compaction: 0, text });
  // The last compaction's number says whether its brief is still due.
  if (!stored.delivery.read()?.compaction) stored.delivery.write({ at, compaction: 0, bytes: bytesOf(text) });
}

/** Undefined when the brief could not be made, or when another new session took the handoff first. */
export async function takeHandoff(
  handoff: Handoff,
  to: Session,
  context: Context,
): Promise<{ from: Session; brief: string } | undefined> {
  const { store, clock, problems } = context;
  const project = store.project(to.project.id);
  const from = sessionOfLabel(handoff.from, store);
  if (!from || keyOf(from) === keyOf(to)) return undefined;
  const brief = await problems.attempt(async () => briefFor(to, ...(await handedOver(from, to, context))));
  if (!brief || (await problems.attempt(() => project.takeHandoff(treeOf(handoff)))) === false) return undefined;
  await problems.attempt(() => {
    project.writeLink({ at: clock.now(), from: handoff.from, to: labelOf(to) });
    noteDelivery(brief, to, context);
  });
  return { from, brief };
}

/** `dogear handoff --from`. `context` is in the project of `to`. */
export async function takeOver(from: Session, to: Session, context: Context): Promise<Takeover> {
  if (keyOf(from) === keyOf(to))
    throw new Failure(
      'A session cannot take itself over. Run this inside the new session, or name that with --session.',
    );
  if (from.project.id !== to.project.id)
    throw new Failure(`${nameOfSession(from)} belongs to another project, in ${from.project.mainRoot}.`);
  // A session that has only just begun may have no transcript yet.
  const { record, state, links } = await loadSession(to, withOwnProblems(context));
  const before = chainOf(to, context, links).at(-2);
  const turn = state.progress === 'under way' ? record.turn : record.turn + 1;
  const change = { action: 'takeOver', sessionId: from.id, turn } as const;
  const relay = await openRelay(context);
  // Only a session's own transcript can say that it has taken over.
  const caller = relay.caller && keyOf(relay.caller) === keyOf(to) ? relay.caller : undefined;
  const relayLine = await applyOrRelay(change, context.clock.now(), { ...relay, caller }, context, to);
  const brief = composeBrief(...(await handedOver(from, to, context))).text;
  if (!relayLine) {
    // The label is how a reset of the project finds what is stored.
    storeOf(to, context).saveLabel(labelOf(to));
    noteDelivery(brief, to, context);
  }
  return { brief, relayLine, replaced: before && keyOf(before) !== keyOf(from) ? before : undefined };
}
