// Where everything lives. docs/storage.md describes each file.
import { join } from 'node:path';
import { hashOf } from '../text/hash.ts';
import { storeHome } from './home.ts';

/** A name for an id that a host chose, which cannot lead out of its folder. */
export function safeName(id: string): string {
  return /^[\w-]{1,80}$/.test(id) ? id : hashOf(id);
}

export function sessionKey(hostName: string, sessionId: string): string {
  return `${hostName}-${safeName(sessionId)}`;
}

export function sessionsFolder(...parts: string[]): string {
  return join(storeHome(), 'sessions', ...parts);
}

export function projectsFolder(...parts: string[]): string {
  return join(storeHome(), 'projects', ...parts);
}

export function hostsFolder(...parts: string[]): string {
  return join(storeHome(), 'hosts', ...parts);
}

export function cutoffsFolder(...parts: string[]): string {
  return join(storeHome(), 'cutoffs', ...parts);
}
