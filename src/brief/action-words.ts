import type { ActionState } from '../record/commits.ts';
import type { ActionKind } from '../shell/effects.ts';
import { clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';

const THINGS = new Set<ActionKind>(['pull request', 'issue', 'comment', 'release', 'tag', 'migration']);

const FATES = {
  reset: 'since reset',
  amended: 'since amended',
  rewritten: 'since rewritten as',
  reverted: 'since reverted',
  unheld: 'no longer on a branch, though a squash may hold its changes',
  deleted: 'since deleted locally',
  missing: 'no longer in this repository',
  // A rollback may take back only a part.
  'rolled back': 'a rollback followed',
  absent: "not in git's logs",
  changed: 'the manifest has another version now',
} as const;

/** What went wrong with an action that failed. */
export function failureOf({ action, verb, gone, skipped, detail }: ActionState): string {
  if (gone === 'absent') return `${action === 'push' ? 'push moved no branch' : 'no commit was made'}, by git's logs`;
  const name = verb === 'rebased' ? 'rebase' : action;
  if (skipped) return `${name} was not run, as an earlier step failed`;
  return action === 'merge' && detail?.startsWith('CONFLICT') ? `${name} stopped on a conflict` : `${name} failed`;
}

/** The kind of an action as the object of its verb, if it names a thing: an issue can be closed, but a request cannot. */
export function nounOf(kind: ActionKind): string | undefined {
  return THINGS.has(kind) ? kind : undefined;
}

/** What became of an action, if it does not simply stand. */
export function fateOf({ gone, successor, heldBy, rebased }: ActionState): string | undefined {
  const holder = heldBy && clip(oneLine(heldBy), 60);
  if (!gone && rebased) return 'hash from before a rebase';
  if (!gone) return holder && `on ${holder}, not on this branch`;
  return `${FATES[gone]}${successor ? ` ${successor}` : ''}${holder ? `, still on ${holder}` : ''}`;
}
