// An empty file for each thing that a guard says only once, named by the thing and by the call that it was said to.

import { hashOf } from '../text/hash.ts';
import { createOnce, namesIn } from './files.ts';
import { sessionsFolder } from './layout.ts';

/** The calls that were the first to try `subject`. There are several only if they ran at once. */
function firstCalls(key: string, subject: string): string[] {
  return namesIn(sessionsFolder(key, 'tries', hashOf(subject)));
}

export function wasTried(key: string, subject: string): boolean {
  return firstCalls(key, subject).length > 0;
}

/** Notes the try. It stays true for the same call, so twin hooks agree, in whichever order they run. */
export function isFirstTry(key: string, subject: string, callId: string): boolean {
  const calls = firstCalls(key, subject);
  if (calls.length > 0) return calls.includes(hashOf(callId));
  createOnce(sessionsFolder(key, 'tries', hashOf(subject), hashOf(callId)));
  return true;
}
