// Which session a command means.

import { resolve } from 'node:path';
import type { Context } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { callingHosts, HOSTS } from '../hosts/list.ts';
import { Failure } from '../runtime/failure.ts';
import { sessionKey } from '../store/layout.ts';
import type { FoundSession } from './find.ts';
import { findSessions, isRecent, locate, modifiedAtOf, sessionInFile } from './find.ts';
import type { Session } from './session.ts';
import { nameOfSession } from './session.ts';
import { currentTreeOf } from './work-tree.ts';

export interface Selection {
  session?: string;
  transcript?: string;
}

export interface Choice {
  session: Session;
  /** Nothing named it: it is only the most recent. */
  guessed: boolean;
  /** Its work tree, if it was guessed among those of others because this one has no session. */
  elsewhere?: string;
  /** Other live sessions that could have been meant. */
  rivals: Session[];
}

async function inTranscript(file: string, { folder, store }: Context): Promise<Session> {
  const path = resolve(folder, file);
  if (!fileStats(path))
    throw new Failure(`There is no file at ${path}. \`dogear sessions\` lists the sessions that it can find.`);
  for (const host of HOSTS) {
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
    if (matches[0]) return matches[0];
  }
  throw new Failure(`No session has the id "${id}". \`dogear sessions --all\` lists them.`);
}

async function ofCallingAgent(context: Context): Promise<Session | undefined> {
  const sessions: Session[] = [];
  for (const host of HOSTS) {
    const id = host.callingAgent(context.env)?.sessionId;
    if (!id) continue;
    const project = context.store.label(sessionKey(host.name, id))?.project ?? context.project;
    sessions.push(await locate({ host, id, project }, context));
  }
  // The innermost agent has just written this very command to its transcript.
  return sessions.sort((a, b) => (modifiedAtOf(b.transcript) ?? 0) - (modifiedAtOf(a.transcript) ?? 0))[0];
}

/**
 * The live sessions of this work tree, newest first, or else its newest. Only if it has none, those of the project's
 * other work trees. An agent that calls means one of its own host.
 */
function latestOf(sessions: Iterable<FoundSession>, context: Context): Choice | undefined {
  const callers = callingHosts(context.env);
  const own: FoundSession[] = [];
  const others: FoundSession[] = [];
  for (const session of sessions) {
    if (own.length > 0 && !isRecent(session, context)) break;
    if (callers.length > 0 && !callers.includes(session.host)) continue;
    (currentTreeOf(session) === context.project.root ? own : others).push(session);
  }
  const nearest = own.length > 0 ? own : others;
  const [session = nearest[0], ...rivals] = nearest.filter(({ isLive }) => isLive);
  return session && { session, guessed: true, rivals, elsewhere: own.length ? undefined : currentTreeOf(session) };
}

/** Undefined when nothing names a session and this project has none. */
export async function chooseSession(selection: Selection, context: Context): Promise<Choice | undefined> {
  const { project, store } = context;
  const named =
    selection.transcript !== undefined
      ? await inTranscript(selection.transcript, context)
      : selection.session !== undefined
        ? await withId(selection.session, context)
        : await ofCallingAgent(context);
  if (named) return { session: named, guessed: false, rivals: [] };

  // Opening every stored session is slow, and needed only if none of the recent ones will do.
  const recent = latestOf(await findSessions(context, project, store.project(project.id).recentSessions()), context);
  return recent && !recent.elsewhere ? recent : latestOf(await findSessions(context, project), context);
}

export async function requireSession(selection: Selection, context: Context): Promise<Choice> {
  const choice = await chooseSession(selection, context);
  if (choice) return choice;
  throw new Failure(
    `No agent session was found for ${context.project.root}. Start one there, or name one with --session or --transcript.`,
  );
}

/** For a command that writes to a session, which must not guess between live ones. */
export async function requireOneSession(selection: Selection, context: Context): Promise<Session> {
  const { session, rivals } = await requireSession(selection, context);
  if (rivals.length === 0) return session;
  const names = [session, ...rivals].map((live) => `  ${nameOfSession(live)}`);
  throw new Failure(`Several sessions are live in this project:\n${names.join('\n')}\nChoose one with --session ID.`);
}
