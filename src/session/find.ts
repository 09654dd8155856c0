// The sessions on this machine: those that the store knows, and those that only a host's folder shows.

import type { Context } from '../context.ts';
import { modifiedAtOf } from '../disk/files.ts';
import { linkedTreesAt } from '../disk/git/folders.ts';
import type { Project } from '../disk/project.ts';
import { projectAt, workTreeOf } from '../disk/project.ts';
import type { Host } from '../hosts/contract/host.ts';
import type { SessionIdentity } from '../hosts/contract/transcripts.ts';
import { HOSTS } from '../hosts/list.ts';
import { keyOfLabel, sessionKey, sessionPaths } from '../store/layout.ts';
import type { Store } from '../store/store.ts';
import { hasEnded } from './ending.ts';
import type { Session } from './session.ts';
import { keyOf, sessionOfLabel, storeOf } from './session.ts';

/** A session whose transcript changed this lately may have someone at it, unless it has ended. */
const LIVE_MS = 15 * 60_000;

export interface FoundSession extends Session {
  modifiedAt: number;
  isLive: boolean;
}

interface Candidate {
  modifiedAt: number;
  /** May open the transcript, so it is called only when the caller gets this far. */
  open(): Session | undefined;
}

export function sessionInFile(host: Host, identity: SessionIdentity, transcript: string, store: Store): Session {
  const label = store.label(sessionKey(host.name, identity.sessionId));
  return { host, id: identity.sessionId, transcript, project: label?.project ?? projectAt(identity.folder) };
}

/** False from the first session, in a list that has the newest first, after which none is live. */
export function isRecent({ modifiedAt }: FoundSession, { clock }: Context): boolean {
  return clock.now() - modifiedAt < LIVE_MS;
}

/**
 * The sessions of one project or of all, the newest first. A session with nothing after its reset is left out.
 * Of those that only the store knows, `storedKeys` picks the ones to look at.
 */
export async function findSessions(
  context: Context,
  project?: Project,
  storedKeys = context.store.sessionKeys(),
): Promise<Iterable<FoundSession>> {
  const { store, env } = context;
  const labels = storedKeys.flatMap((key) => store.label(key) ?? []);
  const stored = labels.flatMap((label): Candidate[] => {
    if (project && label.project.id !== project.id) return [];
    // Without its transcript, a session counts only if its record was saved.
    const modifiedAt =
      modifiedAtOf(label.transcript) ?? modifiedAtOf(sessionPaths(store.home, keyOfLabel(label)).record());
    return modifiedAt === undefined ? [] : [{ modifiedAt, open: () => sessionOfLabel(label, store) }];
  });
  const labelled = new Set(labels.map(({ transcript }) => transcript));
  // A bare repository is found only from one of its work trees, and a session's own tree may have been removed.
  const trees = project && [project.root, project.mainRoot].flatMap((root) => [root, ...linkedTreesAt(root)]);
  // A host may have filed a session under a link: the one that the shell came through, or `/tmp` and `/var` of macOS.
  const roots = trees && [
    ...new Set([...trees, workTreeOf(project, env.PWD), ...trees.map((tree) => tree.replace(/^\/private(?=\/)/, ''))]),
  ];
  const others: Candidate[] = [];
  for (const host of HOSTS) {
    const transcripts = await host.transcripts();
    for (const path of transcripts.find(env, roots)) {
      const open = (): Session | undefined => {
        const identity = transcripts.identify(path);
        return identity && !identity.isSubagent ? sessionInFile(host, identity, path, store) : undefined;
      };
      if (!labelled.has(path)) others.push({ modifiedAt: modifiedAtOf(path) ?? 0, open });
    }
  }
  return newestFirst([...others, ...stored], project, context);
}

function* newestFirst(
  candidates: Candidate[],
  project: Project | undefined,
  context: Context,
): Generator<FoundSession> {
  const listed = new Set<string>();
  for (const candidate of candidates.sort((a, b) => b.modifiedAt - a.modifiedAt)) {
    const [session, { modifiedAt }] = [candidate.open(), candidate];
    if (!session || (project && session.project.id !== project.id) || listed.has(keyOf(session))) continue;
    listed.add(keyOf(session));
    if (storeOf(session, context).isForgotten(modifiedAt)) continue;
    const isLive = context.clock.now() - modifiedAt < LIVE_MS && !hasEnded(session, modifiedAt, context);
    yield { ...session, modifiedAt, isLive };
  }
}

/** The session, with the path at which its transcript really is. A host may have moved it, or not have said. */
export async function locate(session: Session, { store, env }: Context): Promise<Session> {
  if (modifiedAtOf(session.transcript)) return session;
  const labelled = store.label(keyOf(session))?.transcript;
  if (modifiedAtOf(labelled)) return { ...session, transcript: labelled };
  const found = (await session.host.transcripts()).find(env).filter((path) => path.includes(session.id));
  const [newest] = found.sort((a, b) => (modifiedAtOf(b) ?? 0) - (modifiedAtOf(a) ?? 0));
  return { ...session, transcript: newest ?? session.transcript };
}
