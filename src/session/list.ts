// The sessions on this machine: those that the store knows, and those that only a host's folder shows.

import { fileStats } from '../disk/files.ts';
import { type Project, projectAt } from '../disk/project.ts';
import type { Host } from '../hosts/contract/host.ts';
import type { HostTranscripts } from '../hosts/contract/transcripts.ts';
import { HOSTS } from '../hosts/list.ts';
import { readCutoffs } from '../store/cutoffs.ts';
import { type Label, labelFile, storedLabels } from '../store/labels.ts';
import { sessionKey, sessionsFolder } from '../store/layout.ts';
import { logPath } from '../store/logs.ts';
import { keyOf, type Session } from './session.ts';

export interface ListedSession extends Session {
  modifiedAt: number;
}

interface Candidate {
  modifiedAt: number;
  /** May open the transcript, so it is called only when the caller gets this far. */
  session(): Session | undefined;
}

export function sessionOf({ host: hostName, ...label }: Label): Session | undefined {
  const host = HOSTS.find(({ name }) => name === hostName);
  // A log of our own moves with the store.
  const log = logPath(sessionKey(hostName, label.id));
  return host && { ...label, host, transcript: fileStats(log) ? log : label.transcript };
}

export function sessionInFile(
  host: Host,
  transcripts: HostTranscripts,
  transcript: string,
  mainOnly = false,
): Session | undefined {
  const identity = transcripts.identify(transcript);
  if (!identity || (mainOnly && identity.isSubagent)) return undefined;
  const label = labelFile(sessionKey(host.name, identity.sessionId)).read();
  return { host, id: identity.sessionId, transcript, project: label?.project ?? projectAt(identity.folder) };
}

function timeOf(path: string | undefined): number | undefined {
  return path ? fileStats(path)?.mtimeMs : undefined;
}

/**
 * The newest first. A session with nothing after its reset is left out.
 * Of those that only the store knows, `storedKeys` picks the ones to look at.
 */
export async function listSessions(project?: Project, storedKeys?: string[]): Promise<Iterable<ListedSession>> {
  const labels = storedLabels(storedKeys);
  const candidates = [...labels].flatMap(([key, label]): Candidate[] => {
    if (project && label.project.id !== project.id) return [];
    // Without its transcript, a session counts only if something of it was saved.
    const modifiedAt = timeOf(label.transcript) ?? timeOf(sessionsFolder(key, 'record.json'));
    return modifiedAt === undefined ? [] : [{ modifiedAt, session: () => sessionOf(label) }];
  });
  const labelled = new Set([...labels.values()].map(({ transcript }) => transcript));
  const unlabelled: Candidate[] = [];
  for (const host of HOSTS) {
    const transcripts = await host.transcripts();
    for (const path of transcripts.find(process.env, project && [project.root, project.mainRoot])) {
      if (!labelled.has(path))
        unlabelled.push({ modifiedAt: timeOf(path) ?? 0, session: () => sessionInFile(host, transcripts, path, true) });
    }
  }
  return newestFirst([...unlabelled, ...candidates], project);
}

function* newestFirst(candidates: Candidate[], project: Project | undefined): Generator<ListedSession> {
  const cutoffOf = readCutoffs();
  const listed = new Set<string>();
  for (const { modifiedAt, session: open } of candidates.sort((a, b) => b.modifiedAt - a.modifiedAt)) {
    const session = open();
    if (!session || (project && session.project.id !== project.id) || listed.has(keyOf(session))) continue;
    listed.add(keyOf(session));
    if (modifiedAt > cutoffOf(session.project.id, keyOf(session))) yield { ...session, modifiedAt };
  }
}

/** A session that a host has named. Its transcript is sought if it is not where it was last said to be. */
export async function locate(session: Session): Promise<Session> {
  const known = [session.transcript, labelFile(keyOf(session)).read()?.transcript].find(timeOf);
  if (known) return { ...session, transcript: known };
  const found = (await session.host.transcripts()).find(process.env).filter((path) => path.includes(session.id));
  return { ...session, transcript: found.sort((a, b) => (timeOf(b) ?? 0) - (timeOf(a) ?? 0))[0] ?? session.transcript };
}
