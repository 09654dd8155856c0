// What the stored command of a git action names.
import type { ActionState } from '../record/commits.ts';

export function isLocalMerge({ action, command }: ActionState): boolean {
  return action === 'merge' && command.startsWith('git ');
}

export function pushOperandsOf({ command }: ActionState): string[] {
  return command
    .split(' ')
    .slice(2)
    .filter((word) => !word.startsWith('-'));
}

/** The remote's branches and tags that a push reported, or else that its command spells out. */
export function refsOf(push: ActionState): string[] {
  const named = pushOperandsOf(push)
    .slice(1)
    .map((ref) => ref.replace(/^\+|^.*:|refs\/heads\//g, ''));
  return push.refs ?? named.filter((ref) => !/^(?:HEAD|@)$|[$`'"]/.test(ref));
}
