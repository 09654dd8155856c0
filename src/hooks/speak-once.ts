import { fileSize } from '../disk/files.ts';
import { attempt } from '../failure.ts';
import type { HookCall } from '../hosts/contract/hooks.ts';
import { keyOf, type Run, type Session } from '../session/session.ts';
import { claim } from '../store/claims.ts';
import { safeName } from '../store/layout.ts';

/**
 * Call it first thing, before the transcript can grow. The function that it returns says whether this hook, and not
 * a twin registered beside it, is the one to speak. In doubt it says yes.
 */
export function turnToSpeak(
  call: HookCall,
  session: Session,
  run: Run,
  paths: string[],
  topic = 'text',
): () => Promise<boolean> {
  if (call.replayKey !== undefined) return async () => true;
  const position = paths.reduce((sum, path) => sum + fileSize(path), 0);
  const moment = [
    call.moment === 'start' ? call.cause : call.moment,
    safeName(call.agentId ?? 'main'),
    position,
    topic,
  ].join('-');
  return async () => (await attempt(run.problems, () => claim(keyOf(session), moment))) ?? true;
}
