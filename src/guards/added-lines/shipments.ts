// What each `git commit` and `git push` of a line would take with it.

import { expandHome } from '../../disk/real-path.ts';
import { actionOf } from '../../shell/actions/recognise.ts';
import { hasOption, operandsOf } from '../../shell/syntax/arguments.ts';
import { gitFolderOf, gitWords } from '../../shell/syntax/scripts.ts';
import type { Step } from '../../shell/syntax/step.ts';
import { resolvePath } from '../../text/paths.ts';
import { wordSet } from '../../text/word-set.ts';

/** A commit that has yet to be made, in git's pathspecs. */
export interface Pending {
  /** Whether what is staged now goes in. */
  staged: boolean;
  /** Tracked files that go in as they are in the work tree. */
  tracked: string[];
  untracked: string[];
}

export interface Shipment {
  verb: 'commit' | 'push';
  folder: string;
  revision: string;
  /** Goes on top of `revision`. */
  pending?: Pending;
}

const EVERYTHING = ':/';
const COMMIT_OPTIONS = wordSet(
  '-m --message -F --file -C -c --reuse-message --author --date --fixup --squash --trailer -t',
);

export function shipmentsOf(steps: Step[]): Shipment[] {
  const shipments: Shipment[] = [];
  const staging: Pending = { staged: true, tracked: [], untracked: [] };
  for (const step of steps.filter(({ program, adrift }) => program === 'git' && !adrift)) {
    const [verb, ...args] = gitWords(step.args);
    const folder = expandHome(gitFolderOf(step));
    if (verb === 'add' || verb === 'stage') stage(staging, args, folder);
    // Dry runs are no actions.
    if (!actionOf(step, { checks: [], actions: [] })) continue;
    if (verb === 'commit')
      shipments.push({ verb, folder, revision: 'HEAD', pending: committed(staging, args, folder) });
    if (verb !== 'push' || hasOption(args, '--delete', '-d')) continue;
    const pending = shipments.findLast((earlier) => earlier.verb === 'commit' && earlier.folder === folder)?.pending;
    for (const revision of pending ? ['HEAD'] : pushed(args)) shipments.push({ verb, folder, revision, pending });
  }
  return shipments;
}

/** Git runs in one folder for all of them, so they are made absolute. */
function pathspecs(words: string[], folder: string): string[] {
  return words.map((word) => {
    const [, magic = '', path = ''] = /^(:[!^]|:\(exclude\))?(.*)$/s.exec(word) ?? [];
    return path.startsWith(':') ? word : magic + expandHome(resolvePath(folder, path));
  });
}

function stage(staging: Pending, args: string[], folder: string): void {
  if (hasOption(args, '-n', '--dry-run', '-p', '--patch', '-N', '--intent-to-add')) return;
  const named = pathspecs(operandsOf(args), folder);
  const specs = named.length === 0 && hasOption(args, '-A', '--all', '-u', '--update') ? [EVERYTHING] : named;
  staging.tracked.push(...specs);
  if (!hasOption(args, '-u', '--update')) staging.untracked.push(...specs);
}

function committed({ tracked, untracked }: Pending, args: string[], folder: string): Pending {
  // `-am "Subject"`
  const words = args.flatMap((word) =>
    /^-[asqnv]+[mF]?$/.test(word) ? Array.from(word.slice(1), (flag) => `-${flag}`) : word,
  );
  const named = pathspecs(operandsOf(words, COMMIT_OPTIONS), folder);
  if (named.length > 0 && !hasOption(words, '-i', '--include'))
    return { staged: false, tracked: named, untracked: untracked.length > 0 ? named : [] };
  const all = hasOption(words, '-a', '--all') ? [EVERYTHING] : [];
  return { staged: true, tracked: [...tracked, ...named, ...all], untracked: [...untracked] };
}

function pushed(args: string[]): string[] {
  const refspecs = operandsOf(args, wordSet('-o --push-option')).slice(1);
  if (refspecs.length === 0) return ['HEAD'];
  // An unexpanded name is nearly always `$(git branch --show-current)`.
  return refspecs.flatMap((refspec) => (refspec.includes('$') ? 'HEAD' : refspec.replace(/^\+|:.*/g, '') || []));
}
