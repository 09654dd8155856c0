import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { launcherPath } from './launcher-path.ts';

/** Where the launcher leaves one line when a hook did not get far enough to record its own failure. */
export function launcherProblemPath(): string {
  return join(dirname(launcherPath()), 'last-problem');
}

export function launcherProblem(): { at: number; message: string } | undefined {
  const path = launcherProblemPath();
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && { at: stats.mtimeMs, message: readFileSync(path, 'utf8').trim() };
}
