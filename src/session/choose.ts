// Which session a command means.
import { resolve } from 'node:path';
import { fileStats } from '../disk/files.ts';
import { type Project, projectAt } from '../disk/project.ts';
import { Failure } from '../failure.ts';
import type { Host } from '../hosts/contract/host.ts';
import { HOSTS } from '../hosts/list.ts';
import { labelFile } from '../store/labels.ts';
import { sessionKey } from '../store/layout.ts';
import { recentSessions } from '../store/recent.ts';
import { type ListedSession, listSessions, locate, sessionInFile } from './list.ts';
import { type Session, shortIdOf } from './session.ts';

/** A session whose transcript changed this lately may have someone at it. */
const LIVE_MS = 15 * 60_000;

export interface Selection {
  session?: string;
  transcript?: string;
}

export interface Choice {
  session: Session;
  /** Nothing named it: it is only the project's most recent. */
  guessed: boolean;
  /** Other live sessions that could have been meant. */
  rivals: Session[];
}

export function nameOfSession(session: Session): string {
  return `${session.host.title} session ${shortIdOf(session)}`;
}

export function isLive({ modifiedAt }: ListedSession): boolean {
  return Date.now() - modifiedAt < LIVE_MS;
}

/** The hosts whose agent is running this process. One agent can start another, so there may be several. */
export function callingHosts(): Host[] {
  return HOSTS.filter((host) => host.callingAgent(process.env));
}

async function inTranscript(file: string): Promise<Session> {
  const path = resolve(file);
  if (!fileStats(path))
    throw new Failure(`There is no file at ${path}. \`dogear sessions\` lists the sessions that it can find.`);
  for (const host of HOSTS) {
    const session = sessionInFile(host, await host.transcripts(), path);
    if (session) return session;
  }
  const titles = HOSTS.map(({ title }) => title).join(', ');
  throw new Failure(`${path} is not a transcript of a known host (${titles}), or holds no conversation yet.`);
}

async function withId(id: string, project: Project): Promise<Session> {
  for (const scope of [project, undefined]) {
    const all = [...(await listSessions(scope))];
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

async function ofCallingAgent(project: Project): Promise<Session | undefined> {
  const sessions: Session[] = [];
  for (const host of HOSTS) {
    const id = host.callingAgent(process.env)?.sessionId;
    if (id)
      sessions.push(
        await locate({ host, id, project: labelFile(sessionKey(host.name, id)).read()?.project ?? project }),
      );
  }
  // The innermost agent has just written this very command to its transcript.
  const timeOf = ({ transcript }: Session): number => fileStats(transcript ?? '')?.mtimeMs ?? 0;
  return sessions.sort((a, b) => timeOf(b) - timeOf(a))[0];
}

/** The newest session and any other live ones, of the calling agent's host if an agent is calling. */
function latestOf(sessions: Iterable<ListedSession>): Session[] {
  const callers = callingHosts();
  const latest: Session[] = [];
  for (const session of sessions) {
    if (latest.length > 0 && !isLive(session)) break;
    if (callers.length === 0 || callers.includes(session.host)) latest.push(session);
  }
  return latest;
}

/** Undefined when nothing names a session and this project has none. */
export async function chooseSession(selection: Selection): Promise<Choice | undefined> {
  const project = projectAt(process.cwd());
  const named =
    selection.transcript !== undefined
      ? await inTranscript(selection.transcript)
      : selection.session !== undefined
        ? await withId(selection.session, project)
        : await ofCallingAgent(project);
  if (named) return { session: named, guessed: false, rivals: [] };

  // Opening every stored session is slow, and needed only if none of the recent ones will do.
  const recent = latestOf(await listSessions(project, recentSessions(project.id)));
  const [session, ...rivals] = recent.length ? recent : latestOf(await listSessions(project));
  return session && { session, guessed: true, rivals };
}

export function noSession(): Failure {
  const { root } = projectAt(process.cwd());
  return new Failure(
    `No agent session was found for ${root}. Start one there, or name one with --session or --transcript.`,
  );
}

/** For a command that writes to a session, which must not guess between live ones. */
export async function chooseOneSession(selection: Selection): Promise<Session> {
  const choice = await chooseSession(selection);
  if (!choice) throw noSession();
  if (choice.rivals.length === 0) return choice.session;
  const names = [choice.session, ...choice.rivals].map((session) => `  ${nameOfSession(session)}`);
  throw new Failure(`Several sessions are live in this project:\n${names.join('\n')}\nChoose one with --session ID.`);
}
