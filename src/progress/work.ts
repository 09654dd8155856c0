// What a session has been asked, has done and has touched, as far as that still counts.

import type { ActionState } from '../record/commits.ts';
import type { EntryOf } from '../record/entry.ts';
import type { FileState } from '../record/files.ts';
import type { SessionState } from '../record/session-state.ts';
import { FILLER } from '../record/weight.ts';
import { isSecretFile } from '../secrets/files.ts';
import { lastOfEach } from '../text/groups.ts';
import { pathWithin } from '../text/paths.ts';
import type { Situation } from './situation.ts';

/** The prompt that opened the latest turn, and what the user added while it ran. */
export function latestTurn({ messages }: SessionState): EntryOf<'user'>[] {
  const start = messages.findLastIndex(({ form }) => form === 'prompt');
  return messages.slice(Math.max(0, start));
}

/** A failure that was tried again is no news. */
export function currentActions(actions: ActionState[]): ActionState[] {
  const tried = new Set<string>();
  const keyOf = ({ action, command, elsewhere = '' }: ActionState): string =>
    `${elsewhere}\n${action === 'commit' || action === 'push' ? action : command}`;
  const current = actions.toReversed().filter((entry) => {
    const superseded = entry.outcome === 'failed' && tried.has(keyOf(entry));
    tried.add(keyOf(entry));
    return !superseded;
  });
  return current.reverse();
}

/** The files whose changes by the session stand, the latest last. */
export function changedFiles({ state }: Pick<Situation, 'state'>): FileState[] {
  return [...state.files.values()]
    .filter(({ change, undone }) => change && !undone)
    .sort((a, b) => (a.changedAt ?? 0) - (b.changedAt ?? 0));
}

/** Those whose changes the work tree no longer has. */
export function undoneFiles({ state }: Pick<Situation, 'state'>): FileState[] {
  return [...state.files.values()].filter(({ change, undone }) => change && undone);
}

const NOT_TEXT = /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz)$/i;

/** Files in the order in which the agent is likely to need them. */
export function rereadCandidates({ state, root }: Pick<Situation, 'state' | 'root'>): FileState[] {
  // What lies outside the project is mostly scratch files and the output of jobs.
  return [...state.files.values()]
    .filter(({ path, score }) => score > 0 && !NOT_TEXT.test(path) && !isSecretFile(path))
    .map((file) => (pathWithin(root, file.path) ? file : { ...file, score: file.score / 2 }))
    .sort((a, b) => b.score - a.score);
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
