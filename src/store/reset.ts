import { isPin, isTask } from '../notes/note.ts';
import { recordCutoff } from './cutoffs.ts';
import { namesIn, remove } from './files.ts';
import { takeHandoff, waitingHandoff } from './handoffs.ts';
import { sessionKeysOf } from './labels.ts';
import { hostsFolder, projectsFolder, sessionKey, sessionsFolder } from './layout.ts';
import { readNotes, removeNote } from './notes.ts';
import { removeUnusedCopies } from './retention.ts';
import { copiesFolder } from './snapshots.ts';

export type ResetScope =
  { scope: 'all' } | { scope: 'project'; projectId: string } | { scope: 'session'; projectId: string; key: string };

interface Holdings {
  sessions: number;
  pins: number;
  tasks: number;
  snapshots: number;
  handoffs: number;
}

function keysIn(target: ResetScope): string[] {
  if (target.scope === 'project') return sessionKeysOf(target.projectId);
  return namesIn(sessionsFolder()).filter((key) => target.scope === 'all' || key === target.key);
}

function hasHandoff(projectId: string, target: ResetScope): boolean {
  const from = waitingHandoff(projectId, [])?.from;
  return from !== undefined && (target.scope !== 'session' || sessionKey(from.host, from.id) === target.key);
}

/** What a reset would remove. */
export function holdingsOf(target: ResetScope): Holdings {
  const projectIds = target.scope === 'all' ? namesIn(projectsFolder()) : [target.projectId];
  const notes = projectIds
    .flatMap((id) => readNotes(id, []))
    .filter(({ session }) => target.scope !== 'session' || session === target.key);
  const snapshotFolders =
    target.scope === 'session' ? [sessionsFolder(target.key, 'documents')] : projectIds.map((id) => copiesFolder(id));
  return {
    sessions: keysIn(target).length,
    pins: notes.filter(isPin).length,
    tasks: notes.filter(isTask).length,
    snapshots: snapshotFolders.flatMap(namesIn).length,
    handoffs: projectIds.filter((id) => hasHandoff(id, target)).length,
  };
}

/** The cut-off is recorded first: from then on nothing older counts, even if the removal is cut short. */
export function reset(target: ResetScope): void {
  const keys = keysIn(target);
  if (target.scope === 'session') {
    const { projectId, key } = target;
    const [notes, handoff] = [readNotes(projectId, []), hasHandoff(projectId, target)];
    recordCutoff(`session-${key}`, Date.now());
    for (const note of notes) if (note.session === key) removeNote(projectId, note);
    if (handoff) takeHandoff(projectId);
    remove(sessionsFolder(key));
    removeUnusedCopies(projectId, Number.POSITIVE_INFINITY);
    return;
  }
  recordCutoff(target.scope === 'all' ? 'all' : `project-${target.projectId}`, Date.now());
  const folders = target.scope === 'all' ? [projectsFolder(), hostsFolder()] : [projectsFolder(target.projectId)];
  for (const folder of [...keys.map((key) => sessionsFolder(key)), ...folders]) remove(folder);
}
