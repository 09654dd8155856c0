// Which branch each check ran on, by the host's word and by the session's own switches.
import { pathWithin } from '../text/paths.ts';
import { type Entry, type EntryOf, ofKind } from './entry.ts';

/** Stands for the branch that a session began on, when the host does not name it. */
const UNNAMED = '';

/** All that a folder has had checked out, in order, and which of them a check ran on. */
export interface Visit {
  branches: string[];
  index: number;
}

function isWithin(outer: string, folder: string): boolean {
  return pathWithin(outer, `${folder}/`) !== undefined;
}

/** A switch holds for the folders below its own and not above, since it may have been made in a nested repository. */
export function visitsOfChecks(timeline: Entry[]): Map<Entry, Visit> {
  const byFolder = new Map<string, string[]>();
  const branchesOf = (folder: string): string[] => {
    const known = byFolder.get(folder);
    if (known) return known;
    const [nearest = ''] = [...byFolder.keys()]
      .filter((outer) => isWithin(outer, folder))
      .sort((a, b) => b.length - a.length);
    const branches = [...(byFolder.get(nearest) ?? [])];
    byFolder.set(folder, branches);
    return branches;
  };
  const arrive = (folder: string, branch: string): void => {
    if (branchesOf(folder).at(-1) === branch) return;
    for (const [inner, branches] of byFolder)
      if (isWithin(folder, inner) && branches.at(-1) !== branch) branches.push(branch);
  };
  const current = (folder: string): string[] => {
    if (!branchesOf(folder).length) arrive(folder, UNNAMED);
    return branchesOf(folder);
  };

  const visits = new Map<Entry, Visit>();
  const switchTimes = new Set(ofKind(timeline, 'switch').map(({ at }) => at));
  // A host names the branch that a call has left before it gives the call's result.
  let waiting: EntryOf<'place'> | undefined;
  for (const entry of timeline) {
    if (waiting?.branch && (entry.at !== waiting.at || !switchTimes.has(entry.at))) {
      arrive(waiting.folder, waiting.branch);
      waiting = undefined;
    }
    if (entry.kind === 'place') {
      waiting = entry;
    } else if (entry.kind === 'switch') {
      const before = current(entry.folder).at(-2) ?? UNNAMED;
      arrive(entry.folder, entry.to === '-' ? before : entry.to);
    } else if (entry.kind === 'check' && !entry.computedFolder) {
      const branches = current(entry.folder);
      visits.set(entry, { branches, index: branches.length - 1 });
    }
  }
  if (waiting?.branch) arrive(waiting.folder, waiting.branch);
  return visits;
}

/**
 * The branch of a visit that the session has come back from. A branch that it goes on to for the first time, as by
 * `git switch -c`, is taken to carry on the work of the one before.
 */
export function branchLeft({ branches, index }: Visit): string | undefined {
  const firstVisit = (branch: string): number => (branches[0] === UNNAMED ? 0 : branches.indexOf(branch));
  const back = branches.findLastIndex((branch, at) => firstVisit(branch) < at);
  const [home = UNNAMED, own] = [branches[back], branches[index]];
  return index < back && firstVisit(home) < index && own !== home && own !== UNNAMED ? own : undefined;
}
