// Puts a session's questions to git. Calls start together, and one with nothing to ask is not made.
import { existsSync } from 'node:fs';
import type { Context } from '../context.ts';
import {
  commitsSince,
  existingTags,
  filesDiffering,
  MOST_COMMITS,
  mayHaveMoved,
  refMoves,
} from '../disk/git/history.ts';
import { GIT_DEADLINE_MS, Git } from '../disk/git/run.ts';
import { type GitStatus, gitStatus } from '../disk/git/status.ts';
import { expandHome } from '../disk/real-path.ts';
import { isLocalMerge } from '../progress/git-commands.ts';
import { History, type RefMove, SECOND } from '../progress/history.ts';
import { placeMerges } from '../progress/ref-moves.ts';
import {
  hashOfCommit,
  isDoubtfulPush,
  isUnexplained,
  lacksHash,
  settleCommits,
  settlePushes,
  type TurnStart,
  tagOf,
} from '../progress/witnessed-actions.ts';
import type { ActionState } from '../record/commits.ts';
import { Deadline } from '../runtime/deadline.ts';

const MOST_TAGS = 200;
const MOST_EARLIER_HEADS = 12;
/** A host may stamp a call only when it has ended, well after a commit that it made. */
const LONGEST_CALL_MS = 3_600_000;
/** The share of what is left of a hook's time that git may take. */
const SHARE_OF_TIME = 0.6;
/** A commit of what is in the work tree changes no file. */
const PLAIN_COMMIT = /^commit(?: \((?:amend|initial)\))?:/;

export interface Questions {
  /** Those made in this work tree. Any whose outcome git's logs settle is changed in place. */
  actions: ActionState[];
  turnStart: TurnStart;
  /** The session's commits, in any work tree. */
  hashes: string[];
  firstCommitAt: number;
  checkTimes: number[];
  edited: string[];
  /** When the first edit was made that something may have taken back since. */
  doubtedSince?: number;
}

export interface Answers {
  status: GitStatus;
  history: History;
  /** The history has all the commits that were asked for. */
  complete: boolean;
  moves: RefMove[];
  tags: Set<string>;
  /** The files that differ from what was checked out at some check, and the end of the last move that was no commit. */
  moved?: { files: string[]; at: number };
}

/** When something other than a commit moved HEAD, and so rewrote files. The newest comes first. */
export function timesOfMoves(moves: RefMove[]): number[] {
  return moves
    .filter(({ ref, reason, from, to }) => ref === 'HEAD' && from !== to && !PLAIN_COMMIT.test(reason))
    .map(({ at }) => at);
}

/** What HEAD may have been at each of the times, if anything but a commit has moved it since. */
function earlierHeads(moves: RefMove[], times: number[]): { hashes: string[]; at: number } | undefined {
  const own = moves.filter(({ ref }) => ref === 'HEAD');
  const [last] = timesOfMoves(moves);
  if (last === undefined) return undefined;
  const hashes = times
    .filter((time) => last + SECOND > time)
    .flatMap((time) => {
      // Within one second there is no telling which came first.
      const later = own.filter(({ at }) => at + SECOND > time);
      return [later.at(-1)?.from, ...later.filter(({ at }) => at <= time).map(({ to }) => to)];
    })
    .filter((hash) => hash !== undefined);
  return hashes.length ? { hashes: [...new Set(hashes)].slice(-MOST_EARLIER_HEADS), at: last + SECOND } : undefined;
}

/** Throws a `GitFailure` unless every question is answered. */
export async function askGit(root: string, questions: Questions, context: Context): Promise<Answers> {
  const { actions, turnStart, checkTimes, edited, doubtedSince = Number.POSITIVE_INFINITY } = questions;
  const deadline = new Deadline(Math.min(GIT_DEADLINE_MS, context.deadline.remainingMs * SHARE_OF_TIME));
  const git = new Git(root, deadline);
  const firstCheck = Math.min(...checkTimes);
  const movedSince = checkTimes.length && mayHaveMoved(git, firstCheck) ? firstCheck : Number.POSITIVE_INFINITY;
  const filesSince = Math.min(doubtedSince, movedSince);
  // A folder that has gone may have been a work tree or a repository with logs of its own.
  const gone = [...new Set(actions.map(({ folder = '' }) => folder))].filter((path) => !existsSync(expandHome(path)));
  const logged = actions.filter(({ folder = '' }) => !gone.includes(folder));
  const [needsHashes, hasDoubtfulPush] = [logged.some(lacksHash), logged.some(isDoubtfulPush)];
  const needsMoves = needsHashes || hasDoubtfulPush || logged.some(isLocalMerge) || Number.isFinite(movedSince);
  const pendingMoves = needsMoves ? refMoves(git, hasDoubtfulPush) : undefined;
  const pendingStatus = gitStatus(git, edited, deadline);

  const listCommits = async (): ReturnType<typeof commitsSince> => {
    if (needsHashes) settleCommits(logged, (await pendingMoves) ?? [], turnStart);
    const hashes = [...new Set([...questions.hashes, ...actions.flatMap((action) => hashOfCommit(action) ?? [])])];
    const since = Math.min(filesSince, hashes.length ? questions.firstCommitAt : Number.POSITIVE_INFINITY);
    return Number.isFinite(since)
      ? commitsSince(git, since - LONGEST_CALL_MS, hashes, Number.isFinite(filesSince))
      : [];
  };
  const listMoved = async (): Promise<Answers['moved']> => {
    const moves = (await pendingMoves) ?? [];
    const [earlier, head] = [earlierHeads(moves, checkTimes), moves.find(({ ref }) => ref === 'HEAD')?.to];
    return earlier && head ? { files: await filesDiffering(git, head, earlier.hashes), at: earlier.at } : undefined;
  };
  const tagNames = actions.flatMap((action) => tagOf(action) ?? []);
  const [status, commits, moved, tags] = await Promise.all([
    pendingStatus,
    listCommits(),
    listMoved(),
    tagNames.length ? existingTags(git, tagNames.slice(-MOST_TAGS)) : [],
  ]);
  const history = new History(commits, status.head);
  const isPuzzling = actions.some((action) => isUnexplained(action, history));
  const moves = (await pendingMoves) ?? (isPuzzling ? await refMoves(git, false) : []);
  if (hasDoubtfulPush) settlePushes(logged, moves, history, status.upstream, turnStart);
  placeMerges(logged, moves);
  // A tag that was not asked about is not missing.
  const unasked = tagNames.slice(0, -MOST_TAGS);
  return {
    status,
    history,
    complete: commits.length < MOST_COMMITS,
    moves,
    tags: new Set([...tags, ...unasked]),
    moved,
  };
}
