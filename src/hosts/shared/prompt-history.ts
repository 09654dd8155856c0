// The hosts keep what the user has typed, for the arrow keys.

import { join } from 'node:path';
import { fileStats, readText } from '../../disk/files.ts';

/** Long enough for `!npm test && dogear pin …`. */
const JUST_TYPED_MS = 10 * 60_000;

/** For a history whose entries name no session and no time. */
export function isJustWritten(path: string, now: number): boolean {
  return now - (fileStats(path)?.mtimeMs ?? 0) < JUST_TYPED_MS;
}

/** In Gemini CLI and Qwen Code, each project's folder has a history of its shell mode alone, one command to a line. */
export function lastShellCommand(projectFolders: string[], now: number): string | undefined {
  const [newest] = projectFolders
    .map((folder) => join(folder, 'shell_history'))
    .filter((path) => isJustWritten(path, now))
    .sort((a, b) => (fileStats(b)?.mtimeMs ?? 0) - (fileStats(a)?.mtimeMs ?? 0));
  return newest && readText(newest)?.trimEnd().split('\n').at(-1);
}

export function afterBang(typed: unknown): string | undefined {
  return typeof typed === 'string' && typed.startsWith('!') ? typed.slice(1) : undefined;
}
