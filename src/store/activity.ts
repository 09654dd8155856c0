// When each host's hook last ran and what last went wrong, for `status` and `doctor`.

import { readFileSync, statSync } from 'node:fs';
import { fileStats, ifPresent, readText } from '../disk/files.ts';
import type { StoredFile } from './files.ts';
import { hostPaths, safeName, sessionPaths } from './layout.ts';
import type { HookError } from './schemas.ts';
import { HookErrorSchema } from './schemas.ts';
import type { Store } from './store.ts';

/** For the error of a hook that did not get far enough to know its session. */
export function hostErrorFile({ home, files }: Store, hostName: string): StoredFile<HookError> {
  return files.json(hostPaths(home, hostName).problem, HookErrorSchema, 'cache');
}

export function noteHookRun({ home, files }: Store, hostName: string, sessionKey: string): void {
  files.writeText(hostPaths(home, hostName).lastRun, sessionKey, 'cache');
}

export function launcherError({ paths }: Store): HookError | undefined {
  const stats = fileStats(paths.launcherProblem);
  return stats && { at: stats.mtimeMs, message: readFileSync(paths.launcherProblem, 'utf8').trim() };
}

export function newestError(errors: (HookError | undefined)[]): HookError | undefined {
  return errors.filter((error) => error !== undefined).sort((a, b) => b.at - a.at)[0];
}

/** `error` is the newest of the launcher's, the host's, and that of the session for which its hook last ran. */
export function lastActivity(store: Store, hostName: string): { ranAt?: number; error?: HookError } {
  const { lastRun } = hostPaths(store.home, hostName);
  const ranAt = ifPresent(() => Math.round(statSync(lastRun).mtimeMs));
  const key = readText(lastRun);
  const ofSession = key
    ? store.files.json(sessionPaths(store.home, safeName(key)).problem, HookErrorSchema, 'cache')
    : undefined;
  return {
    ranAt,
    error: newestError([hostErrorFile(store, hostName).read(), ofSession?.read(), launcherError(store)]),
  };
}
