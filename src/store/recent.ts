// The sessions for which hooks have lately run in a project, so that a starting hook need not open every session of the store.
// Of two that are added at once, one may be dropped until its next hook.
import * as v from 'valibot';
import { StoredFile } from './files.ts';
import { projectsFolder } from './layout.ts';

const MOST_SESSIONS = 6;

export const RecentSchema = v.array(v.pipe(v.string(), v.regex(/^[\w-]+$/)));

function recentFile(projectId: string): StoredFile<string[]> {
  return new StoredFile(projectsFolder(projectId, 'recent.json'), RecentSchema, 'cache');
}

export function recentSessions(projectId: string): string[] {
  return recentFile(projectId).read() ?? [];
}

export function noteRecent(projectId: string, key: string): void {
  const keys = recentSessions(projectId);
  if (!keys.includes(key)) recentFile(projectId).write([...keys, key].slice(-MOST_SESSIONS));
}
