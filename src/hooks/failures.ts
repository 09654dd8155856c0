// A hook's problems are kept in the store, where `status` and `doctor` find them.

import { writeSync } from 'node:fs';
import type { Context } from '../context.ts';
import { messageOf } from '../runtime/failure.ts';
import { Problems } from '../runtime/problems.ts';
import { createRedactor } from '../secrets/redact.ts';
import type { Session } from '../session/session.ts';
import { storeOf } from '../session/session.ts';
import { hostErrorFile } from '../store/activity.ts';
import { storeHome } from '../store/layout.ts';
import { Store } from '../store/store.ts';
import { clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';

/** It uses only the built-in patterns, because the configuration's own may be the very thing that failed. */
function safeLine(text: string, length: number): string {
  return clip(oneLine(createRedactor([])(text)), length);
}

/** Keeps the problems with the session, if the store allows, and returns them as one line for the user. */
export async function reportProblems(problems: string[], session: Session, context: Context): Promise<string> {
  const message = safeLine(problems.slice(0, 5).join(' '), 1000);
  await new Problems().attempt(() => storeOf(session, context).lastError.write({ at: context.clock.now(), message }));
  return clip(message, 300);
}

/** For a hook that could not get as far as its session. */
export function reportHookFailure(
  hostName: string,
  error: unknown,
  { env, clock }: Pick<Context, 'env' | 'clock'>,
): void {
  const message = safeLine(messageOf(error), 500);
  // Gemini CLI reads stderr as the reply when stdout is empty, so only a person at a terminal is told there.
  if (process.stderr.isTTY) writeSync(2, `dogear: ${message}\n`);
  hostErrorFile(new Store(storeHome(env), clock), hostName).write({ at: clock.now(), message });
}
