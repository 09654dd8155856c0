// Whether the session's edits are still in the work tree.
import { dirname } from 'node:path';
import { rootAt } from '../disk/project.ts';
import { realPathInProject, realPathOf } from '../disk/real-path.ts';
import { readTextFile } from '../disk/text-file.ts';
import { type Commit, type History, SECOND } from '../progress/history.ts';
import { hashOfCommit } from '../progress/witnessed-actions.ts';
import type { ActionState } from '../record/commits.ts';
import type { EntryOf } from '../record/entry.ts';
import type { FileState } from '../record/files.ts';
import type { SessionState } from '../record/session-state.ts';
import { fingerprintOf } from '../text/hash.ts';
import { pathWithin } from '../text/paths.ts';
import type { Answers } from './ask-git.ts';

type Times = Map<string, number>;

export function hasFingerprint(path: string, fingerprint: string): boolean {
  const file = readTextFile(path);
  return 'text' in file && fingerprintOf(file.text) === fingerprint;
}

/** Something has written or removed the file since the session did. */
function isTouched({ path, change, changedAt = 0, undone }: FileState, modifiedAt: Times): boolean {
  const at = modifiedAt.get(path);
  return undone !== undefined || (at === undefined ? change !== 'deleted' : at > changedAt);
}

/** The session's own writes can come to nothing too: an edit that takes back another, or a `sed` that matches nothing. */
export function isDoubted(file: FileState, modifiedAt: Times): boolean {
  const { path, change, firstChangedAt = 0 } = file;
  return change !== undefined && (isTouched(file, modifiedAt) || (modifiedAt.get(path) ?? 0) > firstChangedAt);
}

/** A commit from the second of a write may hold it, and so may a merge that lists no file. */
function mayHold({ at, files, parents }: Commit, path: string, writtenAt: number): boolean {
  return at + SECOND > writtenAt && (parents.length > 1 || files.includes(path));
}

/** It is not in a nested repository, nor behind a link, where git would know it by another name or not at all. */
function isPlainlyIn(root: string, path: string): boolean {
  return realPathInProject(root, path) === pathWithin(root, path) && rootAt(dirname(path)) === realPathOf(root);
}

/** For each file, the commits that hold it and were made after its first edit. */
function commitsOf(files: FileState[], actions: ActionState[], { history }: Answers): Map<string, Commit[]> {
  const firstEdits = new Map(files.map(({ path, firstChangedAt = 0 }) => [path, firstChangedAt]));
  // The transcript times the session's own commits more exactly than git does.
  const madeAt = new Map(actions.map((action) => [history.find(hashOfCommit(action)), action.at]));
  const found = new Map<string, Commit[]>(files.map(({ path }) => [path, []]));
  for (const commit of history.commits) {
    const at = madeAt.get(commit) ?? commit.at;
    for (const path of commit.files)
      if (history.inStash.has(commit) || at >= (firstEdits.get(path) ?? 0)) found.get(path)?.push(commit);
  }
  return found;
}

/** Only the newest stash was looked into, and one that is newer than an edit may lie on top of the edit's. */
function mayBeInOlderStash(editedAt: number, { inStash }: History): boolean {
  return [...inStash].some((commit) => commit.at + SECOND > editedAt);
}

/** For a committed file with nothing uncommitted: what became of a last edit that no commit of this branch can hold. */
function fateOfLastEdit(file: FileState, discards: EntryOf<'undo'>[], history: History): FileState['lastUndone'] {
  const { path, changedAt = 0, lastChangeBegan = changedAt, version } = file;
  const isLater = (commit: Commit): boolean => mayHold(commit, path, lastChangeBegan);
  if (history.commits.some((commit) => isLater(commit) && history.onHead.has(commit))) return undefined;
  // The last edit may have brought the file back to what was committed.
  const written = version?.at === changedAt ? version : undefined;
  if (written && hasFingerprint(path, written.fingerprint)) return undefined;
  const holders = history.commits.filter((commit) => isLater(commit) && commit.files.includes(path));
  if (holders.some((commit) => history.inStash.has(commit))) return 'stashed';
  if (holders.some((commit) => history.isHeld(commit))) return 'on another branch';
  const isDiscarded = discards.some(
    ({ at, targets }) => at >= changedAt && targets.some((target) => pathWithin(target, `${path}/`) !== undefined),
  );
  return isDiscarded || (written && !mayBeInOlderStash(changedAt, history)) ? 'undone' : undefined;
}

/** Marks, in place, the doubted files whose changes are neither uncommitted nor in a commit of this branch. */
export function judgeEdits(
  root: string,
  doubted: FileState[],
  { actions, discards }: Pick<SessionState, 'actions' | 'discards'>,
  answers: Answers,
  modifiedAt: Times,
): void {
  const { status, history, complete } = answers;
  const uncommitted = new Set(status.uncommitted);
  const commits = commitsOf(doubted, actions, answers);
  const isIgnored = (path: string): boolean =>
    status.ignored.some((ignored) => (ignored.endsWith('/') ? path.startsWith(ignored) : path === ignored));
  for (const file of doubted) {
    const { path, changedAt = 0, firstChangedAt = 0, undone } = file;
    const holders = commits.get(path) ?? [];
    const at = undone?.at ?? modifiedAt.get(path) ?? changedAt;
    const first = holders.findLast((commit) => history.onHead.has(commit));
    if (uncommitted.has(path) || isIgnored(path)) {
      file.undone = undefined;
    } else if (first) {
      file.undone = complete && history.isPutBack(path, first) ? { how: 'undone', at } : undefined;
      if (complete && !file.undone && isTouched(file, modifiedAt))
        file.lastUndone = fateOfLastEdit(file, discards, history);
    } else if (!isTouched(file, modifiedAt)) {
      if (
        complete &&
        !history.commits.some((commit) => mayHold(commit, path, firstChangedAt)) &&
        isPlainlyIn(root, path)
      )
        file.undone = { how: 'no change from HEAD', at };
    } else if (holders.some((commit) => history.inStash.has(commit) && commit.at + SECOND > firstChangedAt)) {
      file.undone = { how: 'stashed', at };
    } else if (holders.some((commit) => history.isHeld(commit))) {
      file.undone = { how: 'on another branch', at };
    } else if (complete && (modifiedAt.has(path) || undone) && isPlainlyIn(root, path)) {
      if (undone?.how !== 'stashed' || !mayBeInOlderStash(changedAt, history)) file.undone = { how: 'undone', at };
    }
  }
}

/** Counts, in place, the write of a rewound turn as a change if the rewind left it on the disk. */
export function judgeRewound(file: FileState, modifiedAt: Times, uncommitted: Set<string>): void {
  const { path, rewound } = file;
  if (!rewound) return;
  const at = modifiedAt.get(path);
  const isUntouched = rewound.change === 'deleted' ? at === undefined : at !== undefined && at <= rewound.at;
  // Of a file that a standing turn edited too, git cannot say whose changes it has.
  const looksKept = (): boolean =>
    rewound.fingerprint ? hasFingerprint(path, rewound.fingerprint) : !file.change && uncommitted.has(path);
  if (!isUntouched && !looksKept()) return;
  file.rewound = { ...rewound, stands: true };
  file.change = rewound.change === 'deleted' ? 'deleted' : (file.change ?? rewound.change);
  file.changedAt = rewound.at;
  file.undone = undefined;
}
