// What git adds to the transcript's account of commits, pushes and tags. Where git knows nothing of one, it stays as it is.
import type { ActionState } from '../record/commits.ts';
import { isMisspelling } from '../shell/spelling.ts';
import { pushOperandsOf, refsOf } from './git-commands.ts';
import { type Commit, type History, type RefMove, SECOND } from './history.ts';
import { isDuring, UNSEEN_CALL_MS } from './ref-moves.ts';

const HASH = /^[0-9a-f]{7,64}$/;
const MAKES_COMMIT = /^(commit[^:]*|cherry-pick|revert): (.*)/;
const PUSH_REASON = 'update by push';

export function hashOfCommit({ action, outcome, receipt = '' }: ActionState): string | undefined {
  return action === 'commit' && outcome === 'ok' && HASH.test(receipt) ? receipt : undefined;
}

export function lacksHash(action: ActionState): boolean {
  return action.action === 'commit' && action.outcome !== 'failed' && !hashOfCommit(action);
}

/** A quiet push ends just as well when it has nothing to send. */
export function isDoubtfulPush({ action, outcome, refs }: ActionState): boolean {
  return action === 'push' && (outcome === 'unknown' || (outcome === 'ok' && !refs));
}

export function tagOf({ action, outcome, command, receipt }: ActionState): string | undefined {
  return action === 'tag' && outcome === 'ok' && command.startsWith('git ') ? receipt : undefined;
}

/** When the turn of an action began. A host may stamp a call only at its end, but it cannot have begun before this. */
export type TurnStart = (action: ActionState) => number;

/** Git's logs can speak against a call that is over, if the log of the ref that it would have moved is older. */
function isWatched(
  { command, startedAt, cutShort }: ActionState,
  moves: RefMove[],
  isRef: (ref: string) => boolean,
): boolean {
  if (startedAt === undefined || cutShort || !command.startsWith('git ')) return false;
  return moves.some(({ ref, at }) => at <= startedAt && isRef(ref));
}

function markAbsent(action: ActionState): void {
  Object.assign(action, { outcome: 'failed', gone: 'absent', receipt: undefined });
}

function madeCommit(action: ActionState, move: RefMove): boolean {
  const [, how = '', subject = ''] = MAKES_COMMIT.exec(move.reason) ?? [];
  const amends = how.includes('amend');
  if (!how || !isDuring(action, move) || amends !== action.command.includes('--amend')) return false;
  // With nothing else to go by, a commit from the second in which the call began may be an earlier one.
  return action.title
    ? subject.startsWith(action.title.replace(/…$/, ''))
    : amends || how !== 'commit' || move.at >= (action.startedAt ?? action.at);
}

/** Gives a hash to each commit that printed none, if HEAD's log shows it made during the call. Marks those that it lacks. */
export function settleCommits(actions: ActionState[], moves: RefMove[], turnStart: TurnStart): void {
  const known = new Set(actions.map((action) => hashOfCommit(action)?.slice(0, 7)));
  const free = new Set(moves.filter(({ ref, to }) => ref === 'HEAD' && !known.has(to.slice(0, 7))));
  const open = actions.filter(lacksHash).reverse();
  for (const action of open.sort((a, b) => Number(b.outcome === 'ok') - Number(a.outcome === 'ok'))) {
    const move = [...free].find((one) => madeCommit(action, one));
    if (!move) continue;
    free.delete(move);
    Object.assign(action, { outcome: 'ok', receipt: move.to.slice(0, 7) });
  }
  const commits = moves.filter(({ ref, reason }) => ref === 'HEAD' && MAKES_COMMIT.test(reason));
  for (const action of open.filter(({ outcome }) => outcome === 'unknown')) {
    const since = turnStart(action);
    // A hook or a variable may have changed the subject, and a commit in the background may come late.
    const fits = ({ at, reason }: RefMove): boolean =>
      action.title
        ? reason.includes(action.title.slice(0, 40)) || (at + SECOND > since && at <= action.at)
        : at + SECOND > since;
    const mayBeIts = (move: RefMove): boolean => isDuring(action, move) || (free.has(move) && fits(move));
    if (isWatched(action, moves, (ref) => ref === 'HEAD') && !commits.some(mayBeIts)) markAbsent(action);
  }
}

/** Their remote-tracking branches: `origin/main`. None if the command leaves the remote or the branch to git. */
function targetsOf(push: ActionState): string[] {
  const [remote] = pushOperandsOf(push);
  return remote ? refsOf(push).map((ref) => `${remote}/${ref}`) : [];
}

/** Git keeps no log of the tags that it sent, nor of a remote that has no remote-tracking branches. */
function isWatchedPush(push: ActionState, moves: RefMove[], upstream: string | undefined): boolean {
  const [remote = 'origin', ...refs] = pushOperandsOf(push);
  const targets = refs.some((ref) => ref !== 'HEAD') ? targetsOf(push) : [`${remote}/${push.branch}`];
  // In a new clone, the upstream branch has no log until it first moves.
  const isLogged = (target: string): boolean =>
    isWatched(push, moves, (ref) => ref === target || (ref === 'HEAD' && target === upstream));
  return !/ --(?:tags|follow-tags|mirror)/.test(push.command) && targets.length > 0 && targets.every(isLogged);
}

/** A push has arrived if git moved its remote-tracking branch during the call, and not if that stayed where it was. */
export function settlePushes(
  actions: ActionState[],
  moves: RefMove[],
  history: History,
  upstream: string | undefined,
  turnStart: TurnStart,
): void {
  const pushes = moves.filter(({ reason }) => reason === PUSH_REASON).reverse();
  const free = new Set(pushes);
  const doubtful = new Set(actions.filter(isDoubtfulPush));
  const claim = (push: ActionState, fits: (move: RefMove) => boolean): RefMove[] => {
    const during = [...free].filter((move) => isDuring(push, move) && fits(move));
    const targets = targetsOf(push);
    const own = targets.length ? targets.map((name) => during.find(({ ref }) => ref === name)) : [during[0]];
    if (!own.every((move) => move !== undefined)) return [];
    for (const move of own) free.delete(move);
    return own;
  };
  for (const push of actions) if (push.action === 'push' && push.outcome === 'ok') claim(push, () => true);
  for (const push of [...doubtful].filter(({ outcome }) => outcome === 'unknown').reverse()) {
    const before = actions.slice(0, actions.indexOf(push)).findLast(hashOfCommit);
    const commit = history.find(before?.receipt);
    // A move from the second in which the call began may be an earlier push's, unless it carries the latest work.
    const own = claim(
      push,
      ({ at, to }) =>
        at >= (push.startedAt ?? push.at) ||
        to === history.head ||
        (commit !== undefined && history.ancestry(to).has(commit)),
    );
    if (own.length)
      Object.assign(push, { outcome: 'ok', receipt: own.map(({ ref }) => ref.replace('/', ' ')).join(', ') });
  }
  for (const push of doubtful) {
    const since = turnStart(push);
    const mayBeIts = (move: RefMove): boolean =>
      isDuring(push, move) || (free.has(move) && move.at + SECOND > since && move.at <= push.at + UNSEEN_CALL_MS);
    if (isWatchedPush(push, moves, upstream) && !pushes.some(mayBeIts)) markAbsent(push);
  }
}

/** The commit that an amend, a rebase or a cherry-pick made of one that nothing holds any more. */
function successorOf(commit: Commit, history: History): Commit | undefined {
  const twins = history.commits.filter(
    (other) => other.authoredAt === commit.authoredAt && other.subject === commit.subject && history.isHeld(other),
  );
  return twins.find((twin) => history.onHead.has(twin)) ?? twins[0];
}

function isReverted(commit: Commit, history: History): boolean {
  const undoing = `Revert "${commit.subject}"`;
  const mentions = [undoing, `Revert "${undoing}"`, `Reapply "${commit.subject}"`, commit.subject];
  const latestFirst = [...history.onHead].filter(({ subject }) => mentions.includes(subject));
  // Of several commits with one subject, a revert is taken to mean the last.
  return (
    latestFirst[0]?.subject === undoing && latestFirst.find(({ subject }) => subject === commit.subject) === commit
  );
}

/** Whatever later commits call themselves, they have taken back all that this one changed. */
function isPutBack(commit: Commit, history: History): boolean {
  return commit.files.length > 0 && commit.files.every((path) => history.isPutBack(path, commit));
}

/** What took a commit off HEAD, by the latest move that left it behind. */
function causeOf(commit: Commit, history: History, moves: RefMove[]): ActionState['gone'] {
  const { reason = '' } =
    moves.find(
      ({ ref, from, to, at }) =>
        ref === 'HEAD' && at >= commit.at && history.ancestry(from).has(commit) && !history.ancestry(to).has(commit),
    ) ?? {};
  return reason.startsWith('commit (amend)') ? 'amended' : reason.startsWith('reset:') ? 'reset' : 'unheld';
}

/** It takes HEAD's log to say what became of it. */
export function isUnexplained(action: ActionState, history: History): boolean {
  const commit = history.find(hashOfCommit(action));
  return commit !== undefined && !action.gone && !history.isHeld(commit) && !successorOf(commit, history);
}

export function placeCommits(actions: ActionState[], history: History, moves: RefMove[]): void {
  const hasReverts = history.commits.some(({ subject }) => subject.startsWith('Revert "'));
  for (const action of actions) {
    const commit = history.find(hashOfCommit(action));
    if (!commit) continue;
    // Git knows better than the transcript which hash stands.
    action.rebased = undefined;
    if (action.gone === 'rewritten') Object.assign(action, { gone: undefined, successor: undefined });
    if (history.onHead.has(commit))
      action.gone = isPutBack(commit, history) || (hasReverts && isReverted(commit, history)) ? 'reverted' : undefined;
    else if (history.holders.has(commit)) action.heldBy = history.holders.get(commit);
    else if (action.gone !== 'amended') {
      action.successor = successorOf(commit, history)?.hash.slice(0, 7);
      action.gone = action.successor ? 'rewritten' : (action.gone ?? causeOf(commit, history, moves));
    }
  }
}

export function placeTags(actions: ActionState[], existing: Set<string>): void {
  for (const action of actions) {
    const name = tagOf(action);
    if (name && !existing.has(name)) action.gone ??= 'missing';
  }
}

/** A branch that was made from `origin/main` follows that, and one pushed without `-u` follows none. */
export function pushTargetOf(
  branch: string | undefined,
  upstream: string | undefined,
  { commits }: History,
): string | undefined {
  const isNamesake = (name: string): boolean => name.slice(name.indexOf('/') + 1) === branch;
  const remotes = commits.flatMap(({ refs }) => refs.flatMap((ref) => /^refs\/remotes\/(.+)/.exec(ref)?.[1] ?? []));
  return [...(upstream ? [upstream] : []), ...remotes].find(isNamesake) ?? upstream;
}

/** Marks the failed pushes of this branch whose commits its remote-tracking branch has by now. */
export function placeFailedPushes(actions: ActionState[], history: History, branch: string, upstream: string): void {
  const failures = actions.filter(({ action, outcome, gone }) => action === 'push' && outcome === 'failed' && !gone);
  const tip = failures.length ? history.tipOf(`refs/remotes/${upstream}`) : undefined;
  // A remote that is ahead, or has gone another way, may be the very reason for the failure.
  if (!tip || !history.onHead.has(tip)) return;
  const there = history.ancestry(tip.hash);
  const unsent = [...history.onHead].filter((commit) => !there.has(commit));
  const ownRemote = upstream.slice(0, upstream.indexOf('/'));
  for (const push of failures) {
    const [remote = ownRemote, ...refs] = pushOperandsOf(push);
    const isPlain =
      push.command.startsWith('git push') && !/ (?:-d|--(?:delete|all|mirror|(?:follow-)?tags))\b/.test(push.command);
    const sent = (refs.length ? refs : ['HEAD']).map((ref) => (ref === 'HEAD' ? (push.branch ?? branch) : ref));
    push.madeGood =
      isPlain &&
      (remote === ownRemote || isMisspelling(remote, ownRemote)) &&
      sent.every((ref) => ref === branch && upstream === `${ownRemote}/${ref}`) &&
      unsent.every(({ authoredAt }) => authoredAt > push.at);
  }
}

/** How many of the session's commits on this branch the remote-tracking branch has, and lacks. */
export function countOnUpstream(
  actions: ActionState[],
  history: History,
  upstream: string,
): { has: number; lacks: number } {
  const there = history.ancestry(
    (history.tipOf(`refs/remotes/${upstream}`) ?? history.tipOf(`refs/heads/${upstream}`))?.hash,
  );
  const commits = new Set(actions.flatMap((action) => history.find(action.successor ?? hashOfCommit(action)) ?? []));
  const here = [...commits].filter((commit) => history.onHead.has(commit));
  const has = here.filter((commit) => there.has(commit)).length;
  return { has, lacks: here.length - has };
}
