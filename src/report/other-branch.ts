// Work on a branch that the work tree has since left.
import type { Context } from '../context.ts';
import { git } from '../disk/git/run.ts';
import { plainLines } from '../disk/text-file.ts';
import { plansAmong } from '../documents/plans/session-plans.ts';
import { usedDocuments } from '../documents/used.ts';
import type { DocumentState, Situation } from '../progress/situation.ts';
import { isOnAnotherBranch } from '../record/files.ts';
import { pathWithin } from '../text/paths.ts';

/** The branch that holds the last commit, unless the work has gone on here. */
export function branchLeftWithWork({ state }: Situation): string | undefined {
  const files = [...state.files.values()].filter(({ change }) => change);
  const commit = state.actions.findLast(
    ({ action, outcome, gone, elsewhere }) => action === 'commit' && outcome === 'ok' && !gone && !elsewhere,
  );
  const wentOn = files.some(({ changedAt = 0, undone }) => !undone && changedAt > (commit?.at ?? 0));
  return !wentOn && files.some(isOnAnotherBranch) ? commit?.heldBy : undefined;
}

/** The work tree has no copy of that branch's plans, or an older one, so they are read from git. */
export async function withPlansOfLeftBranch(situation: Situation, context: Context): Promise<Situation> {
  const { root, state } = situation;
  const branch = branchLeftWithWork(situation);
  if (!branch) return situation;
  const used = await usedDocuments(root, state, context);
  const away = used.filter(({ path }) => isOnAnotherBranch(state.files.get(path)));
  const plans = await plansAmong(away, [], state, context, async (path) => {
    const text = await git(root, ['cat-file', '--', 'blob', `${branch}:./${pathWithin(root, path)}`]);
    return text === undefined ? { skipped: 'missing' } : { text: plainLines(text) };
  });
  const others = situation.documents.filter(({ path }) => !plans.has(path));
  const read = [...plans].map(([path, plan]): DocumentState => ({ path, reason: 'used', plan }));
  return { ...situation, documents: [...read, ...others] };
}
