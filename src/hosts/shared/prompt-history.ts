// The hosts keep what the user has typed, for the arrow keys.

import { modifiedAtOf } from '../../disk/files.ts';

/** Long enough for `!npm test && dogear pin …`. */
const JUST_TYPED_MS = 10 * 60_000;

/** For a history whose entries name no session and no time. */
export function isJustWritten(path: string, now: number): boolean {
  return now - (modifiedAtOf(path) ?? 0) < JUST_TYPED_MS;
}

export function afterBang(typed: unknown): string | undefined {
  return typeof typed === 'string' && typed.startsWith('!') ? typed.slice(1) : undefined;
}
