// Compares two identities, asking the work tree for what the commands left unsaid.

import { git } from '../../disk/git/run.ts';
import { mainRootOf, rootAt } from '../../disk/project.ts';
import { expandHome } from '../../disk/real-path.ts';
import type { EntryOf } from '../../record/entry.ts';
import { repositoryName } from '../../shell/actions/identity.ts';
import type { Identity } from '../../shell/effects.ts';
import { isSameVersion } from './published-version.ts';

/** `place` is where the transcript had the agent when `past` began. */
export async function isSameAction(
  next: Identity,
  past: EntryOf<'action'>,
  place: EntryOf<'place'> | undefined,
): Promise<boolean> {
  const { identity: earlier, receipt } = past;
  if (!earlier) return false;
  if (next.act === 'publish') return next.scope === earlier.scope && isSameVersion(next, earlier, receipt);
  const name = next.name ?? (await currentBranch(next));
  if (!name || name !== (earlier.name ?? (await branchAt(earlier, place)))) return false;
  if (next.scope && earlier.scope) return next.scope === earlier.scope;
  const [one, other] = [next, earlier].map(
    ({ scope, folder }) => scope ?? (folder && mainRootOf(rootAt(expandHome(folder)))),
  );
  const scope = next.scope ?? earlier.scope;
  // Of the two, one names its repository and the other leaves it to its folder.
  return scope ? (await remotesOf(next.scope ? other : one)).includes(scope) : one === other;
}

async function remotesOf(root: string | undefined): Promise<string[]> {
  const listed = root && (await git(root, ['remote', '--verbose']));
  return (listed?.match(/(?<=\t)\S+/g) ?? []).map(repositoryName);
}

export async function currentBranch({ folder = '' }: Identity): Promise<string | undefined> {
  return (await git(expandHome(folder), ['symbolic-ref', '--short', '--quiet', 'HEAD']))?.trim();
}

/** Git's reflog knows of every switch, whoever made it. A transcript's branch may be stale, so it comes second. */
async function branchAt(
  earlier: Identity & { at: number },
  place: EntryOf<'place'> | undefined,
): Promise<string | undefined> {
  const folder = expandHome(earlier.folder ?? '');
  const log = (await git(folder, ['reflog', 'show', '--date=unix', '--format=%gd %gs', 'HEAD'])) ?? '';
  const moves = Array.from(log.matchAll(/^HEAD@\{(\d+)\} (?:checkout: moving from (\S+))?/gm), ([, time, from]) => ({
    time: Number(time),
    from,
  }));
  const second = Math.floor(earlier.at / 1000);
  const nextSwitch = moves.findLast(({ time, from }) => from && time >= second);
  // The reflog counts in seconds, and says nothing of the time before its first line.
  const knows = moves.some(({ time }) => time <= second) && nextSwitch?.time !== second;
  if (knows) return nextSwitch?.from ?? currentBranch(earlier);
  return place && rootAt(expandHome(place.folder)) === rootAt(folder) ? place.branch : undefined;
}
