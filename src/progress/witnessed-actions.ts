// What git adds to the transcript's account of commits, pushes and tags. Where git knows nothing of one, it stays as it is.
import type { ActionState } from '../record/commits.ts';
import { type Commit, type History, type RefMove, SECOND } from './history.ts';

const HASH = /^[0-9a-f]{7,64}$/;
/** How long a call whose end was never seen is taken to have run. */
const UNSEEN_CALL_MS = 60_000;

export function hashOfCommit({ action, outcome, receipt = '' }: ActionState): string | undefined {
  return action === 'commit' && outcome === 'ok' && HASH.test(receipt) ? receipt : undefined;
}

export function lacksHash(action: ActionState): boolean {
  return action.action === 'commit' && action.outcome !== 'failed' && !hashOfCommit(action);
}

export function isDoubtfulPush({ action, outcome }: ActionState): boolean {
  return action === 'push' && outcome === 'unknown';
}

export function tagOf({ action, outcome, command, receipt }: ActionState): string | undefined {
  return action === 'tag' && outcome === 'ok' && command.startsWith('git ') ? receipt : undefined;
}

function isDuring({ at, startedAt = at }: ActionState, move: RefMove): boolean {
  return move.at + SECOND > startedAt && move.at <= (at > startedAt ? at : at + UNSEEN_CALL_MS);
}

function madeCommit(action: ActionState, move: RefMove): boolean {
  const [, how = '', subject = ''] = /^(commit[^:]*|cherry-pick|revert): (.*)/.exec(move.reason) ?? [];
  const amends = how.includes('amend');
  if (!how || !isDuring(action, move) || amends !== action.command.includes('--amend')) return false;
  // With nothing else to go by, a commit from the second in which the call began may be an earlier one.
  return action.title
    ? subject.startsWith(action.title.replace(/…$/, ''))
    : amends || how !== 'commit' || move.at >= (action.startedAt ?? action.at);
}

/** Gives a hash to each commit that printed none, if HEAD's log shows it made during the call. */
export function settleCommits(actions: ActionState[], moves: RefMove[]): void {
  const known = new Set(actions.map((action) => hashOfCommit(action)?.slice(0, 7)));
  const free = new Set(moves.filter(({ ref, to }) => ref === 'HEAD' && !known.has(to.slice(0, 7))));
  const open = actions.filter(lacksHash).reverse();
  for (const action of open.sort((a, b) => Number(b.outcome === 'ok') - Number(a.outcome === 'ok'))) {
    const move = [...free].find((one) => madeCommit(action, one));
    if (!move) continue;
    free.delete(move);
    Object.assign(action, { outcome: 'ok', receipt: move.to.slice(0, 7) });
  }
}

/** The remote-tracking branches that a push's command names: `origin/main`. None if it leaves that to git. */
function targetsOf({ command }: ActionState): string[] {
  const [remote, ...refs] = command
    .split(' ')
    .slice(2)
    .filter((word) => !word.startsWith('-'));
  return refs.flatMap((ref) => (ref === 'HEAD' ? [] : `${remote}/${ref.replace(/^\+|^.*:|refs\/heads\//g, '')}`));
}

/** A push has arrived if git moved its remote-tracking branch during the call. If git did not, that proves nothing. */
export function settlePushes(actions: ActionState[], moves: RefMove[], history: History): void {
  const free = new Set(moves.filter(({ reason }) => reason === 'update by push').reverse());
  const claim = (push: ActionState, fits: (move: RefMove) => boolean): RefMove[] => {
    const during = [...free].filter((move) => isDuring(push, move) && fits(move));
    const targets = targetsOf(push);
    const own = targets.length ? targets.map((name) => during.find(({ ref }) => ref === name)) : [during[0]];
    if (!own.every((move) => move !== undefined)) return [];
    for (const move of own) free.delete(move);
    return own;
  };
  for (const push of actions) if (push.action === 'push' && push.outcome === 'ok') claim(push, () => true);
  for (const push of actions.filter(isDoubtfulPush).reverse()) {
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
    if (history.onHead.has(commit)) action.gone = hasReverts && isReverted(commit, history) ? 'reverted' : undefined;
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
