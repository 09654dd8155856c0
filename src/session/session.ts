import type { Context } from '../context.ts';
import { fileStats, modifiedAtOf } from '../disk/files.ts';
import type { Project } from '../disk/project.ts';
import type { Host } from '../hosts/contract/host.ts';
import type { Source } from '../hosts/contract/transcripts.ts';
import { hostNamed } from '../hosts/list.ts';
import { sessionKey, sessionPaths } from '../store/layout.ts';
import type { Label } from '../store/schemas.ts';
import type { SessionStore } from '../store/session-store.ts';
import type { Store } from '../store/store.ts';
import { shellQuote } from '../text/shell-quote.ts';

export interface Session {
  host: Host;
  id: string;
  /** Set when the work is for one subagent, and not for the main conversation. */
  agentId?: string;
  transcript?: string;
  project: Project;
  /** The user gave the start of its id, and would not know it by the end alone. */
  namedByStart?: boolean;
}

export function keyOf({ host, id }: Pick<Session, 'host' | 'id'>): string {
  return sessionKey(host.name, id);
}

export function storeOf(session: Session, { store }: Pick<Context, 'store'>): SessionStore {
  return store.session(keyOf(session), session.project.id);
}

export function labelOf({ host, id, transcript, project }: Session): Label {
  return { host: host.name, id, transcript, project };
}

/** Undefined for a host that this release does not know. */
export function sessionOfLabel({ host: hostName, ...label }: Label, store: Store): Session | undefined {
  const host = hostNamed(hostName);
  // OpenCode's log is in the store, and moves with it.
  const log = sessionPaths(store.home, sessionKey(hostName, label.id)).log();
  return host && { ...label, host, transcript: fileStats(log) ? log : label.transcript };
}

export interface DatedSession {
  session: Session;
  /** When its transcript last changed. Zero while it has none. */
  modifiedAt: number;
}

/** Undefined if the store does not know the key, or this release the host. */
export function sessionWithKey(key: string, store: Store): DatedSession | undefined {
  const label = store.label(key);
  const session = label && sessionOfLabel(label, store);
  return session && { session, modifiedAt: modifiedAtOf(session.transcript) ?? 0 };
}

/** A subagent's own record is built from its file alone, as if that were the main conversation. */
export async function sourcesOf({ host, transcript, agentId }: Session): Promise<Source[]> {
  const sources = transcript ? (await host.transcripts()).sources(transcript) : [];
  if (agentId === undefined) return sources;
  return sources.flatMap((source) => (source.agentId === agentId ? { ...source, agentId: undefined } : []));
}

/** Enough of an id to tell sessions apart. The end is used because Codex and OpenCode start their ids with the time. */
export function shortIdOf({ id }: Pick<Session, 'id'>): string {
  return id.slice(-8);
}

/** Changes when the session's transcript does. */
export function versionOf({ transcript }: Session): string {
  const stats = fileStats(transcript ?? '');
  return `${stats?.size} ${stats?.mtimeMs}`;
}

export function nameOfSession(session: Session): string {
  return `${session.host.title} session ${session.namedByStart ? session.id : shortIdOf(session)}`;
}

/** The host's command that goes on with it. */
export function resumeCommandOf({ host, id }: Session): string {
  return host.resumeCommand + shellQuote(id);
}

/** The bytes that a text for this session may take, beside what its host's adapter puts before it. */
export function budgetOf(session: Session | undefined, { config }: Pick<Context, 'config'>): number {
  return config.budget - (session?.host.hooks.slot?.prefaceBytes ?? 0);
}
