// Git's view of the work tree, or why there is none.
import type { GitState, Situation } from '../progress/situation.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';

function positionOf({ branch, head, uncommitted, unfiltered, submodulesUnchecked }: GitState): string {
  const where = `${branch ? `On ${oneLine(branch)}` : 'On a detached HEAD'}${head ? ` at ${head}` : ' with no commit yet'}`;
  const amount = uncommitted.length ? `${unfiltered ? 'up to ' : ''}${count(uncommitted.length, 'file')}` : 'nothing';
  const rest = submodulesUnchecked ? ` (${count(submodulesUnchecked, 'submodule')} not checked)` : '';
  return `${where}, ${amount} uncommitted${rest}.`;
}

/** A remote-tracking branch is only as fresh as the last fetch or push. The commits may be those of an earlier session. */
function upstreamOf({ name, has, lacks }: NonNullable<GitState['upstream']>): string | undefined {
  if (lacks) return `${oneLine(name)}, as git last saw it, lacks ${count(lacks, 'commit')} of this work.`;
  return has ? `${oneLine(name)} has this work's ${has > 1 ? `${has} commits` : 'commit'}.` : undefined;
}

export function describeCheckout({ git, state, unchecked, modifiedAt, root }: Situation): string | undefined {
  const branch = state.place?.branch && oneLine(state.place.branch);
  if (!modifiedAt && state.files.size + state.actions.length + state.checks.length > 0)
    return `${oneLine(root)}${branch ? ` (branch ${branch})` : ''} is not on this machine, so nothing was checked.`;
  const sentences = [
    git ? positionOf(git) : branch && `Last recorded branch: ${branch}.`,
    git?.operation && `A ${git.operation} is under way.`,
    git?.upstream && upstreamOf(git.upstream),
    git?.otherClone && "This clone does not have the session's commits, so they were not checked.",
    unchecked && modifiedAt && `${unchecked}, so whether the work still stands was not checked.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}
