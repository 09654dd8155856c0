// The data behind `dogear log --project`. There is no index, so the work lies in reading as few sessions as will do.

import type { Context } from '../context.ts';
import { inProject, withOwnProblems } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { keepHeapSmall } from '../disk/json-lines.ts';
import type { Host } from '../hosts/contract/host.ts';
import type { Source } from '../hosts/contract/transcripts.ts';
import { redactDeep } from '../record/wording.ts';
import type { KnownSecrets } from '../secrets/known.ts';
import { findSessions } from '../session/find.ts';
import { secretsOf } from '../session/secrets.ts';
import { nameOfSession } from '../session/session.ts';
import { count } from '../text/phrases.ts';
import type { Filter } from './filter.ts';
import type { LocatedMatch, Results } from './rank.ts';
import { countHolding, isReferredTo, ranked } from './rank.ts';
import type { LocatedEntry, LogSource, Progress } from './read.ts';
import { listSession, searchesEntries, searchSession, withoutCopiedEntries } from './read.ts';
import { lastTimeIn, Scan } from './scan.ts';
import type { Query } from './search.ts';
import { strongest } from './search.ts';
import { termsIn } from './terms.ts';

/** A search reads at least this much of the sessions that hold its words, before it is content with what it has. */
const LEAST_READ_BYTES = 32 << 20;
const MOST_NAMED_PROBLEMS = 3;

export type Step = 'scan' | 'read';
export type OnProgress = (step: Step, bytes: number, total: number) => void;

interface ProjectSession extends LogSource {
  sources: Source[];
  bytes: number;
  /** The time of its last record. */
  changedAt: number;
}

interface Candidate {
  from: ProjectSession;
  /** The most terms that one of its passages may hold. */
  together: number;
  /** It has a number of the query as that of a pull request or an issue. */
  hasReference: boolean;
}

/** The newest first. */
async function sessionsSince(since: number, context: Context): Promise<ProjectSession[]> {
  const listers = new Map<Host, (path: string) => Source[]>();
  const sessions: ProjectSession[] = [];
  for (const session of await findSessions(context, context.project)) {
    const { host, transcript } = session;
    const transcripts = await host.transcripts();
    const list = listers.get(host) ?? transcripts.sourcesInBulk?.() ?? ((path: string) => transcripts.sources(path));
    listers.set(host, list);
    const sources = transcript ? list(transcript) : [];
    const files = sources.flatMap(({ path, end }) => {
      const stats = fileStats(path);
      if (!stats) return [];
      // A file with an end is the parent's, which may have gone on since the fork.
      const at = end === undefined ? (lastTimeIn(path) ?? stats.mtimeMs) : 0;
      return { bytes: Math.min(end ?? stats.size, stats.size), at };
    });
    const changedAt = Math.max(0, ...files.map(({ at }) => at)) || session.modifiedAt;
    const order = fileStats(transcript ?? '')?.birthtimeMs || session.modifiedAt;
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
  private readonly secrets: KnownSecrets[] = [];

  constructor(
    private readonly context: Context,
    private readonly total: number,
    private readonly onProgress: OnProgress,
  ) {
    if (total > LEAST_READ_BYTES) keepHeapSmall();
  }

  async read<T>(from: ProjectSession, work: (context: Context, progress: Progress) => Promise<T[]>): Promise<T[]> {
    const own = await inProject(withOwnProblems(this.context), from.session.project);
    const onProgress = (bytes: number): void => this.onProgress('read', this.bytes + bytes, this.total);
    onProgress(0);
    const found = await own.problems.attempt(() => work(own, { onProgress }));
    this.bytes += from.bytes;
    this.secrets.push(secretsOf(from.session, own));
    // Hosts delete their old transcripts as a matter of course.
    const [problem] = from.bytes > 0 ? own.problems.all : [];
    if (problem) this.problems.push(`${nameOfSession(from.session)}: ${problem}`);
    return found ?? [];
  }

  /** One session may show a value that only another, or the settings of this work tree, make known as a secret. */
  redacted<T>(item: T): T {
    const mask = (text: string): string => this.secrets.reduce((rest, known) => known.mask(rest), text);
    return redactDeep(item, (text) => mask(this.context.redact(text)));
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
    const told = own.filter(({ entry }) => entry.kind !== 'place' && (entry.kind !== 'turnEnd' || entry.interrupted));
    entries = withoutCopiedEntries([...told, ...entries])
      .sort((a, b) => a.entry.at - b.entry.at)
      .slice(-limit - 1);
    unread--;
  }
  reading.reportProblems();
  return { entries: entries.map((one) => ({ ...one, entry: reading.redacted(one.entry) })), unread };
}

/** The sessions that may hold a term. Those with the most and the rarest come first, and then the newest. */
function candidatesAmong(sessions: ProjectSession[], query: Query, onProgress: OnProgress): Candidate[] {
  const patterns = query.terms.map(({ inBytes }) => inBytes);
  const references = query.terms.flatMap(({ asReference }) => asReference ?? []);
  const hints = references.filter((pattern) => !patterns.includes(pattern));
  const total = bytesIn(sessions);
  let done = 0;
  const all = sessions.map((from) => {
    let scanned = done;
    const { found, together } = new Scan(patterns, hints).through(from.sources, (bytes) => {
      scanned += bytes;
      onProgress('scan', scanned, total);
    });
    done += from.bytes;
    const hasReference = references.some((pattern) => found.has(pattern));
    // Without a transcript, the record is searched.
    return { from, found, hasReference, together: from.bytes === 0 ? patterns.length : together };
  });
  const rarities = patterns.map((pattern) => {
    const holders = all.filter(({ found }) => found.has(pattern)).length;
    return { pattern, rarity: Math.log(1 + all.length / holders) };
  });
  const rarityOf = (found: Set<RegExp>): number =>
    rarities.reduce((sum, { pattern, rarity }) => sum + (found.has(pattern) ? rarity : 0), 0);
  // An entry's line has words of ours, such as "pushed", which the transcript need not have.
  const mayBeOurs = searchesEntries(query) && query.terms.some(({ word }) => /^[a-z]+$/.test(word));
  return all
    .filter(({ together }) => together > 0 || mayBeOurs)
    .sort(
      (a, b) =>
        Number(b.hasReference) - Number(a.hasReference) ||
        b.together - a.together ||
        rarityOf(b.found) - rarityOf(a.found),
    );
}

/** Whether the sessions that are waiting, of which `next` is the first, have little to add. */
function isSettled(
  matches: LocatedMatch[],
  next: Candidate,
  waiting: Candidate[],
  query: Query,
  limit: number,
): boolean {
  if (next.hasReference)
    return (
      countHolding(
        matches.filter(({ hit }) => hit.kind === 'action'),
        query.terms.length,
      ) >= limit
    );
  const most = Math.max(...waiting.map(({ together }) => together));
  return most === 0 || countHolding(matches, most) >= limit || matches.some((match) => isReferredTo(match, query));
}

/**
 * The best `limit` matches. A common word would have every session read, so the search stops once it has that many with
 * as many terms as any other session could give.
 */
export async function searchProject(
  query: Query,
  limit: number,
  context: Context,
  onProgress: OnProgress,
): Promise<Results> {
  const waiting = candidatesAmong(await sessionsSince(query.since, context), query, onProgress);
  const reading = new Reading(context, bytesIn(waiting.map(({ from }) => from)), onProgress);
  let all: LocatedMatch[] = [];
  for (const next of [...waiting]) {
    if (reading.bytes >= LEAST_READ_BYTES && isSettled(all, next, waiting, query, limit)) break;
    const own = await reading.read(next.from, (...rest) => searchSession(next.from, query, ...rest));
    all = strongest([...all, ...own]);
    waiting.shift();
  }
  reading.reportProblems();
  const best = ranked(all, query);
  const matches = best
    .slice(0, limit)
    .map((match) => ({ ...match, hit: reading.redacted(match.hit) }))
    .filter(({ hit }) => termsIn(hit.excerpts.join('\n'), query.terms).length > 0);
  return { matches, leftOut: Math.max(0, best.length - limit), unread: waiting.length };
}
