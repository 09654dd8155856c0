// A reset leaves a cut-off: the time up to which a project, a session or everything is forgotten. It is an empty file
// with that time in its name, so it cannot be half written, and nothing removes it.

import { join } from 'node:path';
import { namesIn } from './files.ts';
import { storePaths } from './layout.ts';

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
