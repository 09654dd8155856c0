// A host runs dogear's hook twice when it is registered twice, as by `init` and by the plugin. Only one may speak.

import type { Context } from '../context.ts';
import { fileSize } from '../disk/files.ts';
import type { HookCall } from '../hosts/contract/hooks.ts';
import type { Session } from '../session/session.ts';
import { storeOf } from '../session/session.ts';
import { safeName } from '../store/layout.ts';

/**
 * What duplicate hooks both call this moment. It holds the size of the transcript's files, so that a later moment of the
 * same kind has another name. Call it first thing, before the files can grow.
 */
export function claimName(call: HookCall, transcriptFiles: string[], topic = 'text'): string {
  const position = transcriptFiles.reduce((sum, path) => sum + fileSize(path), 0);
  return [
    call.moment,
    safeName(call.agentId ?? 'main'),
    position,
    topic,
    ...(call.eventId ? [safeName(call.eventId)] : []),
  ].join('-');
}

/** False if a duplicate hook has claimed this name already. If the store cannot say, it is true. */
export async function claim(name: string, session: Session, context: Context): Promise<boolean> {
  return (await context.problems.attempt(() => storeOf(session, context).markers.claim(name))) ?? true;
}

/** Gemini CLI and OpenCode keep nothing that a hook adds, so they need the text from every call. */
export async function maySpeak(call: HookCall, name: string, session: Session, context: Context): Promise<boolean> {
  return call.replayKey !== undefined || claim(name, session, context);
}
