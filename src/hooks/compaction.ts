import { existsSync } from 'node:fs';
import { composeBrief } from '../brief/compose.ts';
import { composeReturn } from '../brief/openings.ts';
import { workTreeOf } from '../disk/project.ts';
import { attempt } from '../failure.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { locate } from '../session/list.ts';
import { type Loaded, loadSession, sourcesOf } from '../session/load.ts';
import { saveSession } from '../session/save.ts';
import { keyOf, type Run, type Session } from '../session/session.ts';
import { pinnedPaths, projectDocuments, takeSnapshot } from '../session/snapshot.ts';
import { type Survey, survey } from '../session/survey.ts';
import { usedDocuments } from '../session/used-documents.ts';
import { deliveryFile } from '../store/activity.ts';
import { dueFolder } from '../store/due.ts';
import { createOnce, takeOnce } from '../store/files.ts';
import { notesFor, readNotes } from '../store/notes.ts';
import { bytesOf } from '../text/clip.ts';
import { untilWritten } from './lag.ts';
import { turnToSpeak } from './speak-once.ts';

/** Less than this is quicker to read again than to save. */
const WORTH_SAVING_BYTES = 1 << 16;

async function loadAndTake(session: Session, run: Run): Promise<Loaded> {
  const loaded = await loadSession(session, run);
  if (loaded.record.receipts && session.agentId === undefined)
    await attempt(run.problems, async () => (await import('../session/receipts.ts')).takeReceipts(loaded, run));
  return loaded;
}

/** Does the heavy reading, so that the hook after the compaction has only the last lines left. */
export async function beforeCompaction(
  call: HookCall & { moment: 'beforeCompaction' },
  named: Session,
  run: Run,
): Promise<HookAnswer> {
  if (call.leavesMarker) await attempt(run.problems, () => createOnce(dueFolder(keyOf(named))));
  await untilWritten(call);
  const session = await locate(named);
  const loaded = await loadAndTake(session, run);
  await saveSession(loaded, run);
  if (session.agentId !== undefined) return {};
  const root = workTreeOf(session.project, call.folder);
  const documents = [...(await projectDocuments(root, run)), ...(await usedDocuments(root, loaded.state, run))];
  const notes = notesFor(readNotes(session.project.id, run.problems), keyOf(session));
  takeSnapshot(session, [...documents.map(({ path }) => path), ...pinnedPaths(root, notes)], run);
  return {};
}

async function prepare(
  call: HookCall,
  named: Session,
  run: Run,
): Promise<{ loaded: Loaded; situation: Survey } | undefined> {
  const session = await locate(named);
  const own = (await sourcesOf(session)).filter(({ agentId }) => agentId === undefined);
  // Without its own transcript, a subagent gets no brief.
  if (own.length === 0 && session.agentId !== undefined) return undefined;
  const maySpeak = turnToSpeak(
    call,
    session,
    run,
    own.map(({ path }) => path),
  );
  const loaded = await loadAndTake(session, run);
  const situation = await survey(loaded, run, call.folder);
  if (!(await maySpeak())) return undefined;
  if (loaded.newBytes >= WORTH_SAVING_BYTES || loaded.rebuilt) await saveSession(loaded, run);
  if (session.agentId === undefined)
    await attempt(run.problems, () => takeSnapshot(session, situation.snapshotPaths, run));
  return { loaded, situation };
}

async function deliver({ session }: Loaded, situation: Survey, number: number, run: Run): Promise<HookAnswer> {
  const subagent = session.agentId !== undefined;
  const { text } = composeBrief(situation, { occasion: 'compaction', number, subagent });
  const bytes = bytesOf(text);
  if (subagent) return { context: text };
  await attempt(run.problems, () => deliveryFile(keyOf(session)).write({ at: Date.now(), compaction: number, bytes }));
  return {
    context: text,
    notice: `dogear gave the agent a brief of ${(bytes / 1000).toFixed(1)} kB. \`dogear brief\` shows it.`,
  };
}

/** The transcript ends in a compaction later than the last one briefed. */
function awaitsBrief({ state }: Loaded, lastBriefed = 0): boolean {
  return state.justCompacted && lastBriefed < state.compactions.length;
}

export async function afterCompaction(
  call: HookCall & { moment: 'afterCompaction' | 'briefIfDue' },
  session: Session,
  run: Run,
): Promise<HookAnswer> {
  if (call.moment === 'briefIfDue' && (!takeOnce(dueFolder(keyOf(session))) || call.failed)) return {};
  await untilWritten(call);
  const prepared = await prepare(call, session, run);
  if (!prepared) return {};
  const { compactions } = prepared.loaded.state;
  // The host may have written this compaction just before the hook read it. The one before was briefed long ago.
  const early = awaitsBrief(prepared.loaded, deliveryFile(keyOf(session)).read()?.compaction);
  const number = Math.max(1, compactions.length + (call.compactionWritten || early ? 0 : 1));
  return deliver(prepared.loaded, prepared.situation, number, run);
}

/** Speaks only if a compaction's brief never arrived, or if something changed while the session was away. */
export async function atResume(call: HookCall, session: Session, run: Run): Promise<HookAnswer> {
  // The prompt that follows takes the marker, and with it the brief.
  if (existsSync(dueFolder(keyOf(session)))) return {};
  const prepared = await prepare(call, session, run);
  if (!prepared) return {};
  const { loaded, situation } = prepared;
  const { compactions, lastAt } = loaded.state;
  const delivery = deliveryFile(keyOf(session)).read();
  if (awaitsBrief(loaded, delivery?.compaction)) return deliver(loaded, situation, compactions.length, run);
  const context = composeReturn(situation, Math.max(lastAt ?? 0, delivery?.at ?? 0));
  return context ? { context, notice: 'dogear told the agent what changed while this session was away.' } : {};
}
