// The data behind `dogear log --project`. There is no index, so the work lies in reading as few sessions as will do.

import type { Context } from '../context.ts';
import { inProject, withOwnProblems } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import type { Host } from '../hosts/contract/host.ts';
import type { Source } from '../hosts/contract/transcripts.ts';
import { redactDeep } from '../record/wording.ts';
import { findSessions } from '../session/find.ts';
import { nameOfSession } from '../session/session.ts';
import { count } from '../text/phrases.ts';
import type { Filter } from './filter.ts';
import type { LocatedMatch } from './rank.ts';
import { countHolding, ranked } from './rank.ts';
import type { LocatedEntry, LogSource, Progress } from './read.ts';
import { listSession, searchesEntries, searchSession, withoutCopiedEntries } from './read.ts';
import { scan } from './scan.ts';
import type { Query } from './search.ts';
import { strongest } from './search.ts';
import type { Term } from './terms.ts';

/** A search reads at least this much of the sessions that hold its words, before it is content with what it has. */
const LEAST_READ_BYTES = 48 << 20;
const MOST_NAMED_PROBLEMS = 3;

export type Step = 'scan' | 'read';
export type OnProgress = (step: Step, bytes: number, total: number) => void;

interface ProjectSession extends LogSource {
  sources: Source[];
  bytes: number;
  changedAt: number;
}

interface Candidate {
  from: ProjectSession;
  /** The terms that it may hold. */
  terms: Term[];
  /** A number among them is that of a pull request or an issue. */
  hasReference: boolean;
}

/** The newest first. */
async function sessionsSince(since: number, context: Context): Promise<ProjectSession[]> {
  const listers = new Map<Host, (path: string) => Source[]>();
  const sessions: ProjectSession[] = [];
  for (const session of await findSessions(context)) {
    if (session.project.id !== context.project.id) continue;
    const { host, transcript } = session;
    const transcripts = await host.transcripts();
    const list = listers.get(host) ?? transcripts.sourcesInBulk?.() ?? ((path: string) => transcripts.sources(path));
    listers.set(host, list);
    const sources = transcript ? list(transcript) : [];
    const files = sources.flatMap(({ path, end }) => {
      const stats = fileStats(path);
      // A file with an end is the parent's, which may have gone on since the fork.
      return stats ? { bytes: Math.min(end ?? stats.size, stats.size), at: end === undefined ? stats.mtimeMs : 0 } : [];
    });
    const changedAt = Math.max(session.modifiedAt, ...files.map(({ at }) => at));
    const order = fileStats(transcript ?? '')?.birthtimeMs || changedAt;
    if (changedAt >= since) sessions.push({ session, sources, order, changedAt, bytes: bytesIn(files) });
  }
  return sessions.sort((a, b) => b.changedAt - a.changedAt);
}

function bytesIn(items: { bytes: number }[]): number {
  return items.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Reads sessions one by one, each with its own work tree's settings. One that is damaged does not stop the rest. */
class Reading {
  bytes = 0;
  private readonly problems: string[] = [];

  constructor(
    private readonly context: Context,
    private readonly total: number,
    private readonly onProgress: OnProgress,
  ) {}

  async read<T>(from: ProjectSession, work: (context: Context, progress: Progress) => Promise<T[]>): Promise<T[]> {
    const own = await inProject(withOwnProblems(this.context), from.session.project);
    const onProgress = (bytes: number): void => this.onProgress('read', this.bytes + bytes, this.total);
    onProgress(0);
    const found = await own.problems.attempt(() => work(own, { onProgress }));
    this.bytes += from.bytes;
    // Hosts delete their old transcripts as a matter of course.
    const [problem] = from.bytes > 0 ? own.problems.all : [];
    if (problem) this.problems.push(`${nameOfSession(from.session)}: ${problem}`);
    return found ?? [];
  }

  reportProblems(): void {
    const more = this.problems.length - MOST_NAMED_PROBLEMS;
    this.context.problems.add(...this.problems.slice(0, MOST_NAMED_PROBLEMS));
    if (more > 0) this.context.problems.add(`${count(more, 'more session')} had a problem.`);
  }
}

/** At least the last `limit` entries of all sessions, in order of time. `unread` counts the older sessions. */
export async function listProject(
  filter: Filter,
  limit: number,
  context: Context,
  onProgress: OnProgress,
): Promise<{ entries: LocatedEntry[]; unread: number }> {
  const sessions = await sessionsSince(filter.since, context);
  const reading = new Reading(context, bytesIn(sessions), onProgress);
  let entries: LocatedEntry[] = [];
  let unread = sessions.length;
  for (const from of sessions) {
    if (from.changedAt < (entries.at(-limit)?.entry.at ?? 0)) break;
    const own = await reading.read(from, (...rest) => listSession(from, filter, ...rest));
    // The settings of this work tree may name more secrets than those of the session's.
    const told = own
      .filter(({ entry }) => entry.kind !== 'place' && (entry.kind !== 'turnEnd' || entry.interrupted))
      .map((one) => ({ ...one, entry: redactDeep(one.entry, context.redact) }));
    entries = withoutCopiedEntries([...told, ...entries])
      .sort((a, b) => a.entry.at - b.entry.at)
      .slice(-limit - 1);
    unread--;
  }
  reading.reportProblems();
  return { entries, unread };
}

/** The sessions that may hold a term. Those with the most and the rarest come first, and then the newest. */
function candidatesAmong(sessions: ProjectSession[], query: Query, onProgress: OnProgress): Candidate[] {
  // An entry's line has words of ours, such as "failed", which the transcript need not have.
  const isOurs = ({ word }: Term): boolean => searchesEntries(query) && /^[a-z]+$/.test(word);
  const patterns = query.terms.flatMap(({ inBytes, asReference = [] }) => [inBytes, asReference].flat());
  const total = bytesIn(sessions);
  let done = 0;
  const all = sessions.map((from) => {
    let scanned = done;
    const found = scan(from.sources, patterns, (bytes) => {
      scanned += bytes;
      onProgress('scan', scanned, total);
    });
    done += from.bytes;
    // Without a transcript, the record is searched.
    const terms = query.terms.filter((term) => from.bytes === 0 || found.has(term.inBytes) || isOurs(term));
    return { from, terms, hasReference: terms.some(({ asReference }) => asReference && found.has(asReference)) };
  });
  const holders = new Map(query.terms.map((term) => [term, all.filter(({ terms }) => terms.includes(term)).length]));
  const promiseOf = ({ terms, hasReference }: Candidate): number =>
    terms.reduce((sum, term) => sum + Math.log(1 + all.length / (holders.get(term) ?? 1)), Number(hasReference));
  return all.filter(({ terms }) => terms.length > 0).sort((a, b) => promiseOf(b) - promiseOf(a));
}

/**
 * What matches, the best first. A common word would have every session read, so the search stops once it has `limit`
 * matches with as many terms as any other session could give. `unread` counts the sessions that this leaves.
 */
export async function searchProject(
  query: Query,
  limit: number,
  context: Context,
  onProgress: OnProgress,
): Promise<{ matches: LocatedMatch[]; unread: number }> {
  const waiting = candidatesAmong(await sessionsSince(query.since, context), query, onProgress);
  const reading = new Reading(context, bytesIn(waiting.map(({ from }) => from)), onProgress);
  let matches: LocatedMatch[] = [];
  const isEnough = (): boolean =>
    reading.bytes >= LEAST_READ_BYTES &&
    countHolding(matches, Math.max(...waiting.map(({ terms }) => terms.length))) >= limit;
  for (let next = waiting.shift(); next; next = isEnough() ? undefined : waiting.shift()) {
    const { from } = next;
    const own = await reading.read(from, (...rest) => searchSession(from, query, ...rest));
    matches = strongest([...matches, ...own.map((one) => ({ ...one, hit: redactDeep(one.hit, context.redact) }))]);
  }
  reading.reportProblems();
  return { matches: ranked(matches, query), unread: waiting.length };
}
