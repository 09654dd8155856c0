// Every path of the store. docs/storage.md describes the files, and schemas.ts their contents.

import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { listFolder } from '../disk/files.ts';
import type { Environment } from '../runtime/environment.ts';
import { remembering } from '../text/groups.ts';
import { hashOf } from '../text/hash.ts';

/** The store's folder: `DOGEAR_HOME`, else the platform's place for state. */
export function storeHome({ DOGEAR_HOME, XDG_STATE_HOME, LOCALAPPDATA }: Environment): string {
  if (DOGEAR_HOME) return resolve(DOGEAR_HOME);
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'dogear');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'dogear');
  return join(XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'dogear');
}

/** A file name for an id that a host chose, which cannot lead out of its folder. */
export function safeName(id: string): string {
  return /^[\w-]{1,80}$/.test(id) ? id : hashOf(id);
}

/** The name of a session in the store. */
export function sessionKey(hostName: string, sessionId: string): string {
  return `${hostName}-${safeName(sessionId)}`;
}

export function keyOfLabel({ host, id }: { host: string; id: string }): string {
  return sessionKey(host, id);
}

/** Every write asks for these several times. */
export const storePaths = remembering((home) => ({
  format: join(home, 'format.json'),
  lastPruning: join(home, 'pruned'),
  cutoffs: join(home, 'cutoffs'),
  hosts: join(home, 'hosts'),
  projects: join(home, 'projects'),
  places: join(home, 'places'),
  /** Held while a project's data is being moved. */
  moveClaim: join(home, 'moving'),
  sessions: join(home, 'sessions'),
  /** Copilot CLI's installed hooks test this path in the shell, so it cannot move. */
  dueMarkers: join(home, 'due'),
  /** The script that hosts call. It stays in one place however often dogear or Node is upgraded. */
  launcher: join(home, 'bin', process.platform === 'win32' ? 'dogear.cmd' : 'dogear'),
  /** One line from the launcher, when a hook did not get far enough to record its own failure. */
  launcherProblem: join(home, 'bin', 'last-problem'),
  /** The sessions whose user has been told of that problem. */
  launcherProblemTold: join(home, 'bin', 'last-problem-told'),
  installRecords: join(home, 'setup', 'receipts'),
  settingsBackups: join(home, 'setup', 'backups'),
}));

export function hostPaths(home: string, hostName: string) {
  const folder = join(storePaths(home).hosts, safeName(hostName));
  return { lastRun: join(folder, 'ran'), problem: join(folder, 'problem.json') };
}

export function projectPaths(home: string, projectId: string) {
  const folder = join(storePaths(home).projects, projectId);
  return {
    folder,
    notes: join(folder, 'notes'),
    /** Where earlier releases kept the project's one handoff. */
    handoff: join(folder, 'handoff.json'),
    handoffs: join(folder, 'handoffs'),
    links: join(folder, 'links'),
    recentSessions: join(folder, 'recent.json'),
    copies: join(folder, 'snapshots'),
    lastSessions: join(folder, 'last'),
    firings: join(folder, 'firings'),
    forgottenEvents: join(folder, 'forgotten'),
    appliedChanges: join(folder, 'taken'),
  };
}

export function sessionPaths(home: string, key: string) {
  const { sessions, dueMarkers } = storePaths(home);
  const folder = join(sessions, key);
  const ofAgent = (name: string, extension: string) => (agentId?: string) =>
    join(folder, `${name}${agentId === undefined ? '' : `-${safeName(agentId)}`}.${extension}`);
  return {
    folder,
    label: join(folder, 'session.json'),
    record: ofAgent('record', 'json'),
    log: ofAgent('log', 'jsonl'),
    listing: join(folder, 'summary.json'),
    inheritance: join(folder, 'inherited.json'),
    deeds: join(folder, 'deeds.json'),
    presence: join(folder, 'presence.json'),
    snapshots: join(folder, 'documents'),
    delivery: join(folder, 'delivery.json'),
    briefs: join(folder, 'briefs'),
    compactions: join(folder, 'compacting'),
    replay: join(folder, 'said.json'),
    problem: join(folder, 'problem.json'),
    report: join(folder, 'report.md'),
    claims: join(folder, 'claims'),
    tries: join(folder, 'tries'),
    dueMarker: join(dueMarkers, key),
  };
}

/** The logs of the subagents of the OpenCode session whose main log is at `path`. None for any other file. */
export function subagentLogs(path: string): { path: string; agentId: string }[] {
  if (basename(path) !== 'log.jsonl') return [];
  return listFolder(dirname(path)).flatMap((name) => {
    const agentId = /^log-(.+)\.jsonl$/.exec(name)?.[1];
    return agentId ? { path: join(dirname(path), name), agentId } : [];
  });
}
