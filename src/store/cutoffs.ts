// A cut-off is an empty file named by its time: there is nothing in it to tear or garble, and nothing removes it.
import { namesIn, writeText } from './files.ts';
import { cutoffsFolder } from './layout.ts';

export type Scope = 'all' | `project-${string}` | `session-${string}`;

export function recordCutoff(scope: Scope, at: number): void {
  writeText(cutoffsFolder(`${scope}@${at}`), '', 'durable');
}

type Cutoffs = (projectId: string, sessionKey?: string) => number;

/** Reads the cut-offs once. The result gives the time up to which a project or session is forgotten, or -1. */
export function readCutoffs(): Cutoffs {
  const latest = new Map<string, number>();
  for (const name of namesIn(cutoffsFolder())) {
    const [scope = '', time] = name.split('@');
    if (Number(time) > (latest.get(scope) ?? -1)) latest.set(scope, Number(time));
  }
  return (projectId, sessionKey) =>
    Math.max(...['all', `project-${projectId}`, `session-${sessionKey}`].map((scope) => latest.get(scope) ?? -1));
}
