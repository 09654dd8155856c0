// For a host that keeps no log, the hooks keep one in the store, and it serves as the transcript.

import { fileStats } from '../disk/files.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { foldSettingsOf, loadSession } from '../session/load.ts';
import { saveSession } from '../session/save.ts';
import { cutoffOf, keyOf, type Run, type Session } from '../session/session.ts';
import { remove } from '../store/files.ts';
import { appendToLog, logPath } from '../store/logs.ts';

export async function extendLog(
  newLogLines: NonNullable<HookCall['newLogLines']>,
  session: Session,
  run: Run,
): Promise<void> {
  const path = logPath(keyOf(session), session.agentId);
  const cutoff = cutoffOf(session);
  // The host still holds what a reset made us forget, and may send it again.
  const records = (await newLogLines(path, foldSettingsOf(run))).filter(({ at }) => at > cutoff);
  appendToLog(path, records);
  if (cutoffOf(session) !== cutoff) remove(path);
}

/** Brings the record up to date while nobody waits, so that the next brief has little left to read. */
export async function atSave(session: Session, run: Run): Promise<HookAnswer> {
  if (session.agentId === undefined && fileStats(session.transcript ?? ''))
    await saveSession(await loadSession(session, run), run);
  return {};
}
