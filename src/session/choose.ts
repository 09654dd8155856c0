// Which session a command means.

import { resolve } from 'node:path';
import type { Context } from '../context.ts';
import { fileStats, modifiedAtOf } from '../disk/files.ts';
import { callingHosts, HOSTS, hostOfSession } from '../hosts/list.ts';
import { Failure } from '../runtime/failure.ts';
import { sessionKey } from '../store/layout.ts';
import { presenceOf } from './ending.ts';
import type { FoundSession } from './find.ts';
import { findSessions, isRecent, locate, sessionInFile } from './find.ts';
import type { Session } from './session.ts';
import { nameOfSession } from './session.ts';
import { currentTreeOf } from './work-tree.ts';

export interface Selection {
  session?: string;
  transcript?: string;
}

type Use = 'read' | 'write';

export interface Choice {
  session: Session;
  /** Nothing named it: it is only the most recent. */
  guessed: boolean;
  /** Its work tree, if it was guessed among those of others because this one has no session. */
  elsewhere?: string;
  /** A later session was passed over, as a one-off run or an empty one. */
  passesOver?: boolean;
  /** Other live sessions that could have been meant. */
  rivals: Session[];
}

async function inTranscript(file: string, { folder, store }: Context): Promise<Session> {
  const path = resolve(folder, file);
  if (!fileStats(path))
    throw new Failure(`There is no file at ${path}. \`dogear sessions\` lists the sessions that it can find.`);
  // Forks come first, since an original takes its fork's files for its own.
  for (const host of new Set([...HOSTS.filter(({ forkOf }) => forkOf), ...HOSTS])) {
    const identity = (await host.transcripts()).identify(path);
    if (identity) return sessionInFile(host, identity, path, store);
  }
  const titles = HOSTS.map(({ title }) => title).join(', ');
  throw new Failure(`${path} is not a transcript of a known host (${titles}), or holds no conversation yet.`);
}

async function withId(id: string, context: Context): Promise<Session> {
  for (const project of [context.project, undefined]) {
    const all = [...(await findSessions(context, project))];
    const exact = all.filter((session) => session.id === id);
    const matches = exact.length
      ? exact
      : all.filter((session) => id && (session.id.startsWith(id) || session.id.endsWith(id)));
    if (matches.length > 1)
      throw new Failure(
        `"${id}" fits several sessions: ${matches.map((match) => match.id).join(', ')}. Give more of the id.`,
      );
    if (matches[0]) return { ...matches[0], namedByStart: !matches[0].id.endsWith(id) };
  }
  throw new Failure(`No session has the id "${id}". \`dogear sessions --all\` lists them.`);
}

async function ofCaller(context: Context, use: Use): Promise<Session | undefined> {
  const sessions: Session[] = [];
  for (const caller of HOSTS) {
    const agents = caller.callingAgent(context.env)?.sessionId;
    const id = agents ?? caller.typedIn?.(context.env);
    if (!id) continue;
    const host = hostOfSession(caller, id, context.env);
    const project = context.store.label(sessionKey(host.name, id))?.project ?? context.project;
    const session = await locate({ host, id, project }, context);
    // Before its first prompt there is nothing to read in a session, and the user means the one before it.
    if (agents || use === 'write' || modifiedAtOf(session.transcript)) sessions.push(session);
  }
  // The innermost agent has just written this very command to its transcript.
  return sessions.sort((a, b) => (modifiedAtOf(b.transcript) ?? 0) - (modifiedAtOf(a.transcript) ?? 0))[0];
}

/** A one-off run that is not known to have edited anything, or a session that ended with nothing asked. */
export function isAside(session: Session, context: Context): boolean {
  const { oneOff, closing } = presenceOf(session, modifiedAtOf(session.transcript) ?? 0, context);
  return Boolean(closing?.isAside ?? oneOff);
}

/**
 * The live sessions of this work tree, newest first, or else its newest that is no aside. Only if it has none, those of
 * the project's other work trees. An agent that calls means one of its own host, and may itself be a one-off run.
 */
function latestOf(sessions: Iterable<FoundSession>, context: Context): Choice | undefined {
  const callers = callingHosts(context.env);
  const counts = (session: FoundSession): boolean =>
    (callers.length > 0 && session.isLive) || !isAside(session, context);
  const own: FoundSession[] = [];
  const others: FoundSession[] = [];
  let hasOwn = false;
  for (const session of sessions) {
    if (hasOwn && !isRecent(session, context)) break;
    if (callers.length > 0 && !callers.includes(session.host)) continue;
    const isOwn = currentTreeOf(session) === context.project.root;
    (isOwn ? own : others).push(session);
    hasOwn ||= isOwn && counts(session);
  }
  const nearest = own.length > 0 ? own : others;
  const live = nearest.filter(({ isLive }) => isLive);
  const [session = nearest.find(counts) ?? nearest[0], ...rivals] = live.some(counts) ? live.filter(counts) : live;
  if (!session) return undefined;
  const passesOver = !session.isLive && session !== nearest[0];
  return { session, guessed: true, rivals, passesOver, elsewhere: own.length ? undefined : currentTreeOf(session) };
}

/** Undefined when nothing names a session and this project has none. */
export async function chooseSession(
  selection: Selection,
  context: Context,
  use: Use = 'read',
): Promise<Choice | undefined> {
  const { project, store } = context;
  const named =
    selection.transcript !== undefined
      ? await inTranscript(selection.transcript, context)
      : selection.session !== undefined
        ? await withId(selection.session, context)
        : await ofCaller(context, use);
  if (named) return { session: named, guessed: false, rivals: [] };

  // Opening every stored session is slow, and needed only if none of the recent ones will do.
  const recent = latestOf(await findSessions(context, project, store.project(project.id).recentSessions()), context);
  return recent && !recent.elsewhere && !isAside(recent.session, context)
    ? recent
    : latestOf(await findSessions(context, project), context);
}

export async function requireSession(selection: Selection, context: Context, use?: Use): Promise<Choice> {
  const choice = await chooseSession(selection, context, use);
  if (choice) return choice;
  throw new Failure(
    `No agent session was found for ${context.project.root}. Start one there, or name one with --session or --transcript.`,
  );
}

/** For a command that writes to a session, which must not guess between live ones. */
export async function requireOneSession(selection: Selection, context: Context): Promise<Session> {
  const { session, rivals } = await requireSession(selection, context, 'write');
  if (rivals.length === 0) return session;
  const names = [session, ...rivals].map((live) => `  ${nameOfSession(live)}`);
  throw new Failure(`Several sessions are live in this project:\n${names.join('\n')}\nChoose one with --session ID.`);
}
