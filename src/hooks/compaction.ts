// The hooks round a compaction, and the one for a resumed session, which may have missed its brief.

import { composeOpening } from '../brief/opening.ts';
import { composeReturn } from '../brief/return.ts';
import type { Context } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { workTreeOf } from '../disk/project.ts';
import { projectDocumentPaths, takeSnapshot } from '../documents/snapshot.ts';
import { usedDocuments } from '../documents/used.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import type { Source } from '../hosts/contract/transcripts.ts';
import { notesFor } from '../notes/note.ts';
import { applyPendingChanges } from '../notes/relay/pending.ts';
import type { Situation } from '../progress/situation.ts';
import { locate } from '../session/find.ts';
import type { LoadedSession } from '../session/load.ts';
import { chainKeysOf, loadSession } from '../session/load.ts';
import { saveSession } from '../session/save.ts';
import type { Session } from '../session/session.ts';
import { shortIdOf, sourcesOf, storeOf } from '../session/session.ts';
import { gatherSituation } from '../situation/gather.ts';
import { briefFor } from '../situation/hook-brief.ts';
import { lastCompaction } from '../situation/kept.ts';
import { prune } from '../store/retention.ts';
import { bytesOf } from '../text/clip.ts';
import { claimName, maySpeak } from './duplicates.ts';
import { untilWritten } from './lag.ts';
import { withStartCommands } from './start-commands.ts';
import { awaitsBrief, type Compacted, openCompaction, thisCompaction } from './this-compaction.ts';

/** Less than this is quicker to read again than to save. */
const WORTH_SAVING_BYTES = 1 << 16;

async function applyRelayed(loaded: LoadedSession, context: Context): Promise<void> {
  if (loaded.session.agentId === undefined) await context.problems.attempt(() => applyPendingChanges(loaded, context));
}

async function snapshotDocuments(loaded: LoadedSession, context: Context): Promise<void> {
  const { session, stored, state } = loaded;
  const root = workTreeOf(session.project, context.folder);
  const notes = notesFor(context.store.project(session.project.id).notes(context.problems), chainKeysOf(loaded));
  const used = (await usedDocuments(root, state, context)).map(({ path }) => path);
  takeSnapshot(stored, [...(await projectDocumentPaths(root, notes, context)), ...used], context);
}

/** Does the heavy reading, so that the hook after the compaction has only the last lines left. */
export async function beforeCompaction(
  call: HookCall<'beforeCompaction'>,
  named: Session,
  context: Context,
): Promise<HookAnswer> {
  const { store, config, problems } = context;
  if (call.leavesMarker) await problems.attempt(() => storeOf(named, context).markers.leaveDueMarker());
  await untilWritten(call, context.clock);
  const loaded = await loadSession(await locate(named, context), context);
  await problems.attempt(() => openCompaction(call, loaded, context));
  await applyRelayed(loaded, context);
  await saveSession(loaded, context);
  if (loaded.session.agentId === undefined) await problems.attempt(() => snapshotDocuments(loaded, context));
  // A compaction is when the store grows most, and when the agent is waiting anyway.
  prune(store, config.retention);
  return {};
}

/** What a hook that is about to speak knows before it reads. */
interface Speaker {
  session: Session;
  sources: Source[];
  claimName: string;
}

/** Undefined for a subagent with no transcript of its own, which gets no brief. */
async function speakerOf(call: HookCall, named: Session, context: Context): Promise<Speaker | undefined> {
  const session = await locate(named, context);
  const sources = await sourcesOf(session);
  const own = sources.flatMap(({ agentId, path }) => (agentId === undefined ? path : []));
  if (own.length === 0 && session.agentId !== undefined) return undefined;
  return { session, sources, claimName: claimName(call, own) };
}

/** The situation, with the record and a snapshot saved. Undefined if a duplicate hook has the word. */
async function situationToTell(
  call: HookCall,
  speaker: Speaker,
  { loaded, compaction }: Compacted,
  context: Context,
): Promise<Situation | undefined> {
  await applyRelayed(loaded, context);
  const state = { ...loaded.state, planMode: call.planMode ?? loaded.state.planMode };
  const situation = await gatherSituation({ ...loaded, state }, context, call.folder, compaction);
  if (!(await maySpeak(call, speaker.claimName, speaker.session, context))) return undefined;
  if (loaded.newBytes >= WORTH_SAVING_BYTES || loaded.rebuilt) await saveSession(loaded, context);
  if (speaker.session.agentId === undefined)
    await context.problems.attempt(() => takeSnapshot(loaded.stored, situation.snapshotPaths, context));
  return situation;
}

async function deliver(
  { session, stored }: LoadedSession,
  situation: Situation,
  context: Context,
): Promise<HookAnswer> {
  const subagent = session.agentId !== undefined;
  const compaction = Math.max(1, situation.state.compactions.length);
  const text = briefFor(session, situation, { occasion: 'compaction', number: compaction, subagent });
  if (subagent) return { forAgent: text };
  const [at, bytes] = [context.clock.now(), bytesOf(text)];
  const isKept = await context.problems.attempt(() => {
    stored.delivery.write({ at, compaction, bytes });
    stored.saveDeliveredBrief({ at, compaction, text });
    return true;
  });
  // Another session of the project may be the most recent by the time that the user asks.
  const hint = ` \`${situation.command.program} brief --delivered --session ${shortIdOf(session)}\` shows it.`;
  return {
    forAgent: text,
    summary: situation.summary.text,
    notice: `dogear gave the agent a brief of ${(bytes / 1000).toFixed(1)} kB.${isKept ? hint : ''}`,
  };
}

export async function afterCompaction(
  call: HookCall<'afterCompaction' | 'briefIfDue'>,
  named: Session,
  context: Context,
): Promise<HookAnswer> {
  await untilWritten(call, context.clock);
  const stored = storeOf(named, context);
  const open = stored.openCompactions().find(({ agentId }) => agentId === named.agentId);
  const close = (): Promise<void> => context.problems.attempt(() => open && stored.closeCompaction(open));
  const speaker = await speakerOf(call, named, context);
  if (!speaker) {
    await close();
    return {};
  }
  const loaded = await loadSession(speaker.session, context, { sources: speaker.sources });
  const situation = await situationToTell(call, speaker, await thisCompaction(call, loaded, open), context);
  if (!situation) return {};
  // Only now, so that whichever of two duplicate hooks has the word has seen the summary.
  await close();
  return deliver(loaded, situation, context);
}

/** Copilot CLI: the first hook after a compaction takes the marker, and with it the job of delivering the brief. */
export async function briefIfDue(
  call: HookCall<'briefIfDue'>,
  session: Session,
  context: Context,
): Promise<HookAnswer> {
  const answer = async (): Promise<HookAnswer> => (call.failed ? {} : afterCompaction(call, session, context));
  return (await storeOf(session, context).markers.withDueMarker(answer)) ?? {};
}

/** Speaks only if a compaction's brief never arrived, or if something changed while the session was away. */
async function welcomeBack(call: HookCall<'resume'>, named: Session, context: Context): Promise<HookAnswer> {
  // On Copilot CLI the prompt gets the brief. With `--continue`, its hook runs at the same time as this one.
  if (storeOf(named, context).markers.isBriefComing()) return {};
  const speaker = await speakerOf(call, named, context);
  if (!speaker) return {};
  const loaded = await loadSession(speaker.session, context, { sources: speaker.sources });
  const isDue = awaitsBrief(loaded);
  const compaction = isDue ? lastCompaction(loaded) : undefined;
  const situation = await situationToTell(call, speaker, { loaded, compaction }, context);
  if (!situation) return {};
  if (isDue) return deliver(loaded, situation, context);
  const { lastAt = 0 } = loaded.state;
  const forAgent = composeReturn(situation, Math.max(lastAt, loaded.stored.delivery.read()?.at ?? 0));
  return forAgent ? { forAgent, notice: 'dogear told the agent what changed while this session was away.' } : {};
}

/** A resume or a fork starts with an empty slot. It gets what the slot held, written for how things stand now. */
export async function refillSlot(
  call: HookCall<'resume' | 'start'>,
  named: Session,
  context: Context,
): Promise<HookAnswer> {
  const speaker = await speakerOf(call, named, context);
  if (!speaker) return {};
  const loaded = await loadSession(speaker.session, context, { sources: speaker.sources });
  const situation = await situationToTell(call, speaker, { loaded, compaction: lastCompaction(loaded) }, context);
  if (!situation) return {};
  if (loaded.state.compactions.length > 0) return deliver(loaded, situation, context);
  const notice = 'dogear gave the agent its notes again.';
  if (loaded.links.length > 0) return { forAgent: briefFor(named, situation, { occasion: 'query' }), notice };
  const notes = composeOpening(situation) ?? '';
  const room = situation.budget - bytesOf(notes) - 2;
  const news = composeReturn({ ...situation, notes: [], budget: room }, loaded.state.lastAt ?? 0) ?? '';
  const forAgent = [notes, bytesOf(news) <= room && news].filter(Boolean).join('\n\n');
  return forAgent ? { forAgent, notice } : {};
}

export function atResume(call: HookCall<'resume'>, session: Session, context: Context): Promise<HookAnswer> {
  return withStartCommands(call, session, context, session.host.hooks.slot ? refillSlot : welcomeBack);
}

/** OpenCode: brings the record up to date while nobody waits, so that the next brief has little left to read. */
export async function catchUpRecord(
  _call: HookCall<'storeMessages'>,
  session: Session,
  context: Context,
): Promise<HookAnswer> {
  if (session.agentId === undefined && fileStats(session.transcript ?? ''))
    await saveSession(await loadSession(session, context), context);
  return {};
}
