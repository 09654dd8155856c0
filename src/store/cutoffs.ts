// A reset leaves a cut-off: the time up to which a project, a session or everything is forgotten. It is an empty file
// with that time in its name, so it cannot be half written, and nothing removes it.

import { join } from 'node:path';
import { modifiedAtOf } from '../disk/files.ts';
import { rename } from '../disk/rename.ts';
import type { StoreFiles } from './files.ts';
import { namesIn } from './files.ts';
import { storePaths } from './layout.ts';

/** A clock that is being corrected steps back by less than this. */
const CLOCK_SLACK_MS = 2000;

export type CutoffScope = 'all' | `project-${string}` | `session-${string}`;

/** The cut-offs as they were when this was made. */
export class Cutoffs {
  private readonly latest = new Map<string, number>();

  constructor(home: string) {
    for (const name of namesIn(storePaths(home).cutoffs)) {
      const [scope = '', time] = name.split('@');
      if (Number(time) > (this.latest.get(scope) ?? -1)) this.latest.set(scope, Number(time));
    }
  }

  /** The time up to which a project, or one of its sessions, is forgotten. -1 if it was never reset. */
  of(projectId: string, sessionKey?: string): number {
    const scopes = ['all', `project-${projectId}`, `session-${sessionKey}`];
    return Math.max(...scopes.map((scope) => this.latest.get(scope) ?? -1));
  }
}

export function cutoffPath(home: string, scope: CutoffScope, at: number): string {
  return join(storePaths(home).cutoffs, `${scope}@${at}`);
}

/**
 * A cut-off in the future was made while the clock was wrong, and would swallow all new work. It is moved back to when
 * its file was written, or to now if that is in the future too.
 */
export function mendFutureCutoffs(home: string, files: StoreFiles, now: number): void {
  const folder = storePaths(home).cutoffs;
  for (const name of namesIn(folder)) {
    const [scope, time] = name.split('@');
    if (!(Number(time) > now + CLOCK_SLACK_MS)) continue;
    const path = join(folder, name);
    const at = Math.min(now, Math.ceil(modifiedAtOf(path) ?? now));
    try {
      files.writing(path, () => rename(path, join(folder, `${scope}@${at}`)));
    } catch {
      // Another run has just mended it, or the store is read-only here and the next hook will.
    }
  }
}
