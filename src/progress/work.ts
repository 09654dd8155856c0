// What a session has been asked, has done and has touched, as far as that still counts.

import type { ActionState } from '../record/commits.ts';
import type { EntryOf } from '../record/entry.ts';
import type { FileState } from '../record/files.ts';
import type { SessionState } from '../record/session-state.ts';
import { FILLER, MINOR } from '../record/weight.ts';
import { OFFERS_TO_GO_ON, onlyContinues, onlyUrges } from '../record/words/cues.ts';
import { lastOfEach } from '../text/groups.ts';
import { isLocalMerge, refsOf } from './git-commands.ts';
import type { Situation } from './situation.ts';

const MOST_ASIDES = 2;

/** "Continue", or a "yes" that accepts nothing new. It sends the agent back to the request before it. */
function isNudge({ text, about = '', weight, origin, resumes }: EntryOf<'user'>): boolean {
  if (resumes) return true;
  return (
    !origin &&
    onlyUrges(text) &&
    weight === FILLER &&
    (!/[?？]/.test(about) || onlyContinues(text) || OFFERS_TO_GO_ON.test(about))
  );
}

/** The latest request, and what the user has added since: words typed while it ran, answers, and nudges to go on. */
export function latestTurn({ messages }: SessionState): EntryOf<'user'>[] {
  const last = messages.findLastIndex(({ form }) => form === 'prompt');
  const prompt = messages[last];
  if (!prompt || !isNudge(prompt)) return messages.slice(Math.max(0, last));
  // A question in between was answered, so it is not what goes on.
  const requests = messages.filter((message) => message.form === 'prompt' && !isNudge(message));
  const request = requests.slice(-MOST_ASIDES).findLast(({ weight }) => weight !== MINOR) ?? requests.at(-1) ?? prompt;
  return messages.slice(messages.indexOf(request));
}

function isSamePush(failure: ActionState, later: ActionState): boolean {
  const [wanted, sent] = [refsOf(failure), refsOf(later)];
  if (wanted.length && sent.length) return wanted.some((ref) => sent.includes(ref));
  // A push that names nothing sends the branch that is checked out.
  return failure.branch === later.branch || sent.includes(failure.branch ?? '') || wanted.includes(later.branch ?? '');
}

function supersedes(later: ActionState, failure: ActionState): boolean {
  const { action, command, elsewhere } = failure;
  if (later.elsewhere !== elsewhere) return false;
  if (action === 'push') return later.action === action && isSamePush(failure, later);
  if (action === 'commit') return later.action === action;
  const endsConflict = later.outcome === 'ok' && (later.action === 'commit' || isLocalMerge(later));
  return later.command === command || (isLocalMerge(failure) && endsConflict);
}

/** A failure that was tried again or made good is no news, nor is a conflict once a commit or another merge has followed it. */
export function currentActions(actions: ActionState[]): ActionState[] {
  return actions.filter(
    (entry, index) =>
      entry.outcome !== 'failed' ||
      !(entry.madeGood || actions.some((later, at) => at > index && supersedes(later, entry))),
  );
}

/** The files whose changes by the session stand, the latest last. */
export function changedFiles({ state }: Pick<Situation, 'state'>): FileState[] {
  return [...state.files.values()]
    .filter(({ change, undone }) => change && !undone)
    .sort((a, b) => (a.changedAt ?? 0) - (b.changedAt ?? 0));
}

/** Those whose changes the work tree no longer has. */
export function undoneFiles({ state }: Pick<Situation, 'state'>): FileState[] {
  return [...state.files.values()].filter(
    ({ change, undone }) => change && undone && undone.how !== 'no change from HEAD',
  );
}

/** How the latest request stands. Work in a later turn that nobody asked for does not make it under way again. */
export function requestProgress({ progress, afterRequest }: SessionState): SessionState['progress'] {
  if (!afterRequest) return progress;
  return afterRequest.end.interrupted ? 'interrupted' : 'answered';
}

/** How many requests came after `at`. A nudge such as "go on" is no new request, nor is a goal or a schedule that comes again. */
export function requestsSince({ messages }: SessionState, at: number): number {
  const requests = messages.filter(({ form, weight }) => form === 'prompt' && weight > FILLER);
  const firstSent = lastOfEach(requests.toReversed(), ({ origin, text, at: sentAt }) =>
    origin ? text : String(sentAt),
  );
  return firstSent.filter((request) => request.at > at).length;
}
