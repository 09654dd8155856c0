import type { Context } from '../context.ts';
import { foldSettingsOf } from '../context.ts';
import type { Source } from '../hosts/contract/transcripts.ts';
import type { SessionRecord } from '../record/record.ts';
import type { SessionState } from '../record/session-state.ts';
import { stateOf } from '../record/state.ts';
import { keyOfLabel } from '../store/layout.ts';
import type { Link } from '../store/schemas.ts';
import type { SessionStore } from '../store/session-store.ts';
import type { CatchUpOptions } from './catch-up.ts';
import { inheritedBy, linksOf } from './inherit.ts';
import { loadRecord } from './load-alone.ts';
import type { Session } from './session.ts';

export interface LoadedSession {
  session: Session;
  stored: SessionStore;
  record: SessionRecord;
  state: SessionState;
  /** Those that lead to this session, oldest first. The record and the state continue the sessions behind them. */
  links: Link[];
  /** The texts that the agent saw in the part just read, by path. They are not redacted. */
  seen: Map<string, { fingerprint: string; text: string }>;
  /** How much of the transcript was read. Zero means that there is nothing to save. */
  newBytes: number;
  /** The stored record was of no use, or there was none. */
  rebuilt: boolean;
  /** The transcript was read to its end. */
  isCurrent: boolean;
  /** The part just read gave away a secret, which what was stored earlier may hold. */
  hasNewSecrets: boolean;
  /** Why the record may lack something. */
  gaps: string[];
}

export interface LoadOptions extends Pick<CatchUpOptions, 'whole' | 'observe' | 'restart'> {
  /** The session's files, if the caller has listed them already. */
  sources?: Source[];
  onProgress?(bytes: number, total: number): void;
}

/** The session with all that it has taken over. An observer is shown only the session's own events. */
export async function loadSession(
  session: Session,
  context: Context,
  options: LoadOptions = {},
): Promise<LoadedSession> {
  const loaded = await loadRecord(session, context, options);
  const { record } = loaded;
  const links = await linksOf(session, record, context);
  const { inheritance, gaps } = await inheritedBy(session, links, options.whole ?? false, context);
  record.inheritance = inheritance;
  context.problems.add(...gaps);
  return { ...loaded, links, gaps: [...loaded.gaps, ...gaps], state: stateOf(record, foldSettingsOf(context)) };
}

/** The keys of the sessions whose notes this one shares, its own among them. */
export function chainKeysOf({ stored, links }: LoadedSession): string[] {
  return [...links.map(({ from }) => keyOfLabel(from)), stored.key];
}
