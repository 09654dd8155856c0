// Which compaction a brief follows, when the host may not have written it to the transcript yet.

import type { Context } from '../context.ts';
import type { HookCall } from '../hosts/contract/hooks.ts';
import type { EntryOf } from '../record/entry.ts';
import { conversationOf } from '../record/record.ts';
import type { LoadedSession } from '../session/load.ts';
import { secretsOf } from '../session/secrets.ts';
import { lastCompaction } from '../situation/kept.ts';
import type { OpenCompaction } from '../store/schemas.ts';
import { hasLapsed } from './summary.ts';

export interface Compacted {
  /** Its state has the compaction. Its record, which may be saved, has only what the transcript holds. */
  loaded: LoadedSession;
  /** Undefined when it is not sure what the host has kept. */
  compaction?: EntryOf<'compaction'>;
}

/** Replaces this agent's earlier one, which can only have failed. */
export function openCompaction(call: HookCall<'beforeCompaction'>, loaded: LoadedSession, context: Context): void {
  const { session, stored, state } = loaded;
  const at = context.clock.now();
  for (const other of stored.openCompactions())
    if (other.agentId !== session.agentId && hasLapsed(other, at)) stored.closeCompaction(other);
  stored.saveOpenCompaction({
    at,
    agentId: session.agentId,
    automatic: call.automatic ?? false,
    earlier: state.compactions.length,
    secrets: secretsOf(session, context).digests,
    // What was not read may hold compactions and secrets.
    summary: loaded.isCurrent ? undefined : { at, text: '' },
  });
}

/** The transcript ends in a compaction for which no brief has been delivered. */
export function awaitsBrief(loaded: LoadedSession): boolean {
  return loaded.state.justCompacted && lacksBrief(loaded);
}

function lacksBrief({ state, stored }: LoadedSession): boolean {
  return (stored.delivery.read()?.compaction ?? 0) < state.compactions.length;
}

/** If the conversation went on after a summary was made, that compaction failed, and this is another. */
function summaryOf({ summary }: OpenCompaction, { record, isCurrent }: LoadedSession): OpenCompaction['summary'] {
  return summary?.text && isCurrent && record.entries.every(({ at }) => at <= summary.at) ? summary : undefined;
}

/** Adds to the state what the host is about to write, so that the brief is the one its transcript would give. */
async function asIfWritten(loaded: LoadedSession, open: OpenCompaction | undefined): Promise<Compacted> {
  const { session, record, state } = loaded;
  if (state.lastAt === undefined) return { loaded };
  const summary = open && summaryOf(open, loaded);
  const keptSince =
    summary && open.automatic
      ? (await session.host.transcripts()).willKeepSince?.(conversationOf(record, undefined).memory)
      : undefined;
  const at = summary?.at ?? state.lastAt;
  const compaction = { kind: 'compaction', at, turn: record.turn, summary: summary?.text, keptSince } as const;
  const compactions = [...state.compactions, compaction];
  return { loaded: { ...loaded, state: { ...state, compactions, justCompacted: true } }, compaction };
}

/** `open` is what the hook before the compaction left, if it ran. */
export async function thisCompaction(
  call: HookCall<'afterCompaction' | 'briefIfDue'>,
  loaded: LoadedSession,
  open: OpenCompaction | undefined,
): Promise<Compacted> {
  const { compactions, justCompacted } = loaded.state;
  const hasGrown = open !== undefined && compactions.length > open.earlier;
  // Copilot CLI's brief may come with the result of a step that followed the compaction.
  if (call.moment === 'briefIfDue' && hasGrown) return { loaded, compaction: lastCompaction(loaded) };
  if (call.moment === 'afterCompaction' && call.compactionWritten)
    return { loaded, compaction: justCompacted ? lastCompaction(loaded) : undefined };
  // Qwen Code does not wait for the hook, so steps may follow the compaction in the transcript.
  if (call.moment === 'afterCompaction' && call.unawaited && (open ? hasGrown : lacksBrief(loaded)))
    return { loaded, compaction: open && lastCompaction(loaded) };
  // Claude Code sometimes wins the race. Without the hook before, this may as well be the compaction before this one.
  if (open ? hasGrown && justCompacted : awaitsBrief(loaded))
    return { loaded, compaction: open && lastCompaction(loaded) };
  return asIfWritten(loaded, hasGrown ? undefined : open);
}
