// Whether what an action made is still there to be updated.

import type { EntryOf } from '../record/entry.ts';

type Act = Pick<EntryOf<'action'>, 'action' | 'command' | 'outcome' | 'at' | 'verb' | 'receipt' | 'repository'>;

/** What ends each kind of thing. An issue that was closed is still the place for its subject. */
const ENDINGS: Partial<Record<Act['action'], string>> = {
  'pull request': 'closed',
  issue: 'deleted',
  release: 'deleted',
};

export function canBeWithdrawn({ action }: Pick<Act, 'action'>): boolean {
  return action in ENDINGS;
}

function mergesPullRequest({ action, command }: Act): boolean {
  return action === 'merge' && !command.startsWith('git ');
}

/** It ends a pull request, an issue or a release, or brings a pull request back. */
export function changesStanding(act: Act): boolean {
  const { action, verb } = act;
  if (mergesPullRequest(act)) return true;
  return verb !== undefined && (verb === ENDINGS[action] || (action === 'pull request' && verb === 'reopened'));
}

function nameOf({ action, receipt }: Act): string | undefined {
  return action === 'release' ? receipt : /(?:^|[#!/])(\d+)$/.exec(receipt ?? '')?.[1];
}

function actsOn(act: Act, made: Act, branch: string | undefined): boolean {
  if ((mergesPullRequest(act) ? 'pull request' : act.action) !== made.action) return false;
  if (act.repository && made.repository && act.repository.toLowerCase() !== made.repository.toLowerCase()) return false;
  // One whose number was never shown may be the one that is meant.
  if (nameOf(act)) return nameOf(act) === (nameOf(made) ?? nameOf(act));
  // Without a number, a forge's client takes the pull request of the branch that is named or checked out.
  const [isForge, operand = branch] = /^(?:gh pr|glab mr) \w+(?: (?!-)(\S+))?/.exec(act.command) ?? [];
  return isForge !== undefined && operand === branch;
}

/** `acts` may come from several sessions, in any order. `branch` is that of a pull request. */
export function wasWithdrawn(made: Act, acts: Act[], branch: string | undefined): boolean {
  if (!canBeWithdrawn(made)) return false;
  const last = acts
    .filter((act) => act.outcome === 'ok' && act.at >= made.at && changesStanding(act) && actsOn(act, made, branch))
    // In one call, a release may be deleted and then made again.
    .filter((act) => act.at > made.at || acts.indexOf(act) > acts.indexOf(made))
    .sort((a, b) => a.at - b.at)
    .at(-1);
  return last !== undefined && last.verb !== 'reopened';
}
