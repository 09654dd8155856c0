import type { Context } from '../context.ts';
import { createContext } from '../context.ts';
import type { GuardFirings } from '../guards/firings.ts';
import { guardFirings } from '../guards/firings.ts';
import type { Host } from '../hosts/contract/host.ts';
import type { Source } from '../hosts/contract/transcripts.ts';
import { Problems } from '../runtime/problems.ts';
import type { Session } from '../session/session.ts';
import { nameOfSession, sourcesOf } from '../session/session.ts';
import { bytesOf } from '../text/clip.ts';
import { count } from '../text/phrases.ts';
import { replay } from './replay.ts';
import type { SuppliedLine } from './supplied.ts';
import { type PastCompaction, Tally } from './tally.ts';

const LIMITS = [
  'Facts are matched by their wording, so one that a summary paraphrases counts as missing. This favours the brief.',
  'Files and task lists that a host puts back are not seen, nor messages that it is not sure to have kept.',
  'The briefs come from the transcripts alone, without the pins, plans and git state of the time.',
  'A mention counts whether or not it is right. Pushes are not counted, and what the agent did next is not measured.',
];

/** What one summary lost and the brief would have supplied. */
export interface Supplied {
  host: string;
  session: string;
  /** The session as a person would name it. */
  name: string;
  compaction: number;
  at: number;
  briefBytes: number;
  lines: SuppliedLine[];
}

export interface Audit {
  sessions: number;
  /** The compactions whose summary can be read. */
  readable: Tally;
  /** The others. Here `host` counts only the prompts kept beside the summary, and no fact is known to be lost. */
  unreadable: Tally;
  /** On request: each compaction whose summary can be read. */
  supplied?: Supplied[];
  guards: GuardFirings[];
  limits: string[];
  problems: string[];
}

export interface AuditOptions {
  /** Guards are counted in this project, or without it in all. */
  projectId?: string;
  withFacts?: boolean;
  onProgress(done: number, total: number): void;
}

/** Searching a host's folders anew for each session would take time by the square of their number. */
function sourceFinder(sessions: Session[]): (session: Session) => Promise<Source[]> {
  const finders = new Map<Host, ((path: string) => Source[]) | undefined>();
  return async (session) => {
    const { host, transcript } = session;
    if (sessions.length > 1 && !finders.has(host)) finders.set(host, (await host.transcripts()).sourcesInBulk?.());
    const find = finders.get(host);
    return find && transcript ? find(transcript) : sourcesOf(session);
  };
}

export async function audit(sessions: Session[], options: AuditOptions, context: Context): Promise<Audit> {
  const [readable, unreadable] = [new Tally(), new Tally()];
  const supplied: Audit['supplied'] = options.withFacts ? [] : undefined;
  const [problems, findSources] = [new Problems(), sourceFinder(sessions)];
  for (const [index, session] of sessions.entries()) {
    options.onProgress(index, sessions.length);
    const visit = (past: PastCompaction): void => {
      if (!past.summary) return void unreadable.add(past);
      const lines = readable.add(past);
      supplied?.push({
        host: session.host.name,
        session: session.id,
        name: nameOfSession(session),
        compaction: past.state.compactions.length,
        at: past.at,
        briefBytes: bytesOf(past.brief.text),
        lines,
      });
    };
    const own = await createContext({ ...context, project: session.project, problems });
    const causes = new Problems();
    const skipped = await causes.attempt(async () => replay(session, await findSources(session), own, visit));
    if (skipped) causes.add(`${count(skipped, 'line')} could not be read.`);
    problems.add(...causes.all.map((cause) => `${nameOfSession(session)}: ${cause}`));
  }
  const { store } = context;
  const guards = guardFirings(options.projectId ? [store.project(options.projectId)] : store.projects());
  return { sessions: sessions.length, readable, unreadable, supplied, guards, limits: LIMITS, problems: problems.all };
}
