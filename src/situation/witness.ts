// The transcript says what was tried. Git and the disk say what holds.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathOf } from '../brief/notation.ts';
import type { Context } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { GitFailure } from '../disk/git/run.ts';
import { projectAt, rootAt, workTreeOf } from '../disk/project.ts';
import { expandHome, realPathOf } from '../disk/real-path.ts';
import type { GitState, Removal, Workspace } from '../progress/situation.ts';
import {
  countOnUpstream,
  hashOfCommit,
  placeCommits,
  placeFailedPushes,
  placeTags,
  pushTargetOf,
} from '../progress/witnessed-actions.ts';
import { changedFiles } from '../progress/work.ts';
import type { ActionState } from '../record/commits.ts';
import type { FileState } from '../record/files.ts';
import type { SessionState } from '../record/session-state.ts';
import type { LoadedSession } from '../session/load.ts';
import { groupBy } from '../text/groups.ts';
import { pathWithin } from '../text/paths.ts';
import { type Answers, askGit, timesOfMoves } from './ask-git.ts';
import { addModificationTimes, namedByGit, removalOf, restampedByGit, rewrittenAlike } from './changes.ts';
import { judgeChecks, placeChecks, TOP_LEVEL } from './checks.ts';
import { isDoubted, judgeEdits, judgeRewound } from './edits.ts';
import { placeVersions } from './versions.ts';

export type Testimony = Pick<
  Workspace,
  'git' | 'unchecked' | 'formerRoot' | 'modifiedAt' | 'removed' | 'alike' | 'restamped'
> & {
  state: SessionState;
};

/** An agent can work in a second work tree without ever moving there, so its latest edit is asked first. */
function formerRootOf({ session, state }: LoadedSession, root: string): string | undefined {
  const edited = changedFiles({ state }).at(-1)?.path;
  // The target of a `cp` may have been taken for a folder when it is a file.
  const isInProject =
    edited !== undefined && !fileStats(dirname(edited)) && projectAt(dirname(edited)).id === session.project.id;
  const folder = isInProject ? dirname(edited) : state.workPlace?.folder;
  if (folder === undefined) return undefined;
  const tree = existsSync(folder) ? workTreeOf(session.project, folder) : pathWithin(root, folder) ? root : folder;
  return realPathOf(tree) === realPathOf(root) ? undefined : tree;
}

/** The actions, by the real path of the work tree that each ran in. Those of another are marked. */
function locateActions(actions: ActionState[], root: string): Map<string, ActionState[]> {
  const realRoot = realPathOf(root);
  const trees = new Map<string | undefined, string>([[undefined, '']]);
  const treeOf = ({ folder }: ActionState): string => {
    const path = expandHome(folder ?? '');
    const tree =
      trees.get(folder) ?? (existsSync(path) ? rootAt(path) : pathWithin(root, path) ? realRoot : realPathOf(path));
    trees.set(folder, tree);
    return tree;
  };
  for (const action of actions)
    if (action.action !== 'request' && !TOP_LEVEL.test(action.computedFolder ?? ''))
      action.elsewhere = action.computedFolder;
  const byTree = groupBy(actions, treeOf);
  for (const [tree, group] of byTree) {
    // A folder that is no repository may still be a part of the project.
    if (!tree || tree === realRoot || (pathWithin(realRoot, tree) && !existsSync(join(tree, '.git')))) continue;
    const elsewhere = pathOf({ root: realRoot, home: existsSync(root) ? expandHome('~') : '~' }, tree);
    for (const action of group) if (action.action !== 'request') action.elsewhere = elsewhere;
  }
  return byTree;
}

function gitStateOf({ status, history, complete }: Answers, own: ActionState[], { redact }: Context): GitState {
  const { branch, head, ignored: _, ...rest } = status;
  const upstream = pushTargetOf(branch, status.upstream, history);
  const hashes = own.flatMap((action) => hashOfCommit(action) ?? []);
  return {
    ...rest,
    branch: branch && redact(branch),
    head: head?.slice(0, 7),
    upstream: upstream ? { name: redact(upstream), ...countOnUpstream(own, history, upstream) } : undefined,
    otherClone: (complete && hashes.length > 0 && !hashes.some((hash) => history.find(hash))) || undefined,
  };
}

/** A session's state as git and the disk bear it out. `loaded` is left as it is. */
export async function witness(loaded: LoadedSession, root: string, context: Context): Promise<Testimony> {
  const actions = loaded.state.actions.map((action) => ({ ...action }));
  const byTree = locateActions(actions, root);
  if (!existsSync(root))
    return { state: { ...loaded.state, actions }, unchecked: 'The repository is not on this machine' };

  const files: FileState[] = [...loaded.state.files.values()].map((file) => ({ ...file }));
  const state = { ...loaded.state, actions, files: new Map(files.map((file) => [file.path, file])) };
  const [modifiedAt, removed] = [new Map<string, number>(), new Map<string, Removal>()];
  addModificationTimes(modifiedAt, state.files.keys());
  const checkTimes = state.checks.map(({ at, startedAt = at }) => startedAt);
  const firstCheck = Math.min(...checkTimes);
  const firstCommit = actions.find(({ action, outcome }) => action === 'commit' && outcome !== 'failed');
  const formerRoot = formerRootOf(loaded, root);
  const trees = [root, formerRoot]
    .filter((tree) => tree !== undefined)
    .filter((tree) => existsSync(join(tree, '.git')));
  // A second work tree may lie inside the first.
  const innermost = trees.toSorted((a, b) => b.length - a.length);
  const treeOf = (path: string): string | undefined => innermost.find((tree) => pathWithin(tree, path));

  const moveTimes: number[] = [];
  const restamped = new Set<string>();
  const hear = async (tree: string): Promise<GitState> => {
    const own = byTree.get(realPathOf(tree)) ?? [];
    const edited = files.filter(({ path, change }) => change && treeOf(path) === tree);
    const doubted = edited.filter((file) => isDoubted(file, modifiedAt));
    const answers = await askGit(
      tree,
      {
        actions: own,
        turnStart: ({ at }) => state.messages.findLast((sent) => sent.form === 'prompt' && sent.at < at)?.at ?? 0,
        hashes: actions.flatMap((action) => hashOfCommit(action) ?? []),
        firstCommitAt: firstCommit?.startedAt ?? firstCommit?.at ?? 0,
        checkTimes,
        edited: edited.map(({ path }) => path),
        doubtedSince: Math.min(...doubted.map(({ firstChangedAt = 0 }) => firstChangedAt)),
      },
      context,
    );
    if (tree === root) placeCommits(actions, answers.history, answers.moves);
    const git = gitStateOf(answers, own, context);
    if (!git.otherClone) {
      placeTags(own, answers.tags);
      placeVersions(own);
      if (answers.status.branch && git.upstream)
        placeFailedPushes(own, answers.history, answers.status.branch, git.upstream.name);
      judgeEdits(tree, doubted, state, answers, modifiedAt);
      state.checks = placeChecks(state, edited, answers.moves, (folder) => treeOf(`${folder}/.`) === tree);
      for (const path of restampedByGit(doubted, state, answers, modifiedAt)) restamped.add(path);
    }
    moveTimes.push(...timesOfMoves(answers.moves));
    const named = checkTimes.length ? namedByGit(answers, firstCheck) : new Map<string, Removal>();
    addModificationTimes(modifiedAt, named.keys());
    for (const [path, known] of named) {
      const removal = !modifiedAt.has(path) && removalOf(path, known);
      if (removal) removed.set(path, removal);
    }
    return git;
  };

  let unchecked: string | undefined;
  const excuse = (error: unknown): undefined => {
    if (!(error instanceof GitFailure)) throw error;
    if (error.lasting) context.problems.add(`${error.message}, so the work in ${root} was not checked against it.`);
    unchecked = error.message;
  };
  const heard = await Promise.all(trees.map((tree) => hear(tree).catch(excuse)));
  const uncommitted = new Set(heard.flatMap((git) => git?.uncommitted ?? []));
  for (const file of files) judgeRewound(file, modifiedAt, uncommitted);
  for (const action of actions) action.heldBy &&= context.redact(action.heldBy);
  state.checks = state.checks.map((check) =>
    check.otherBranch ? { ...check, otherBranch: context.redact(check.otherBranch) } : check,
  );
  const alike = rewrittenAlike(files, modifiedAt, firstCheck, moveTimes);
  state.checks = judgeChecks(
    state.checks,
    [...uncommitted].flatMap((path) => modifiedAt.get(path) ?? []),
  );
  return { state, git: heard[trees.indexOf(root)], unchecked, formerRoot, modifiedAt, removed, alike, restamped };
}
