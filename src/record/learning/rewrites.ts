// A commit of the session that a later `git log` shows under another hash has been rewritten.
import type { Redact } from '../../secrets/redact.ts';
import type { Action } from '../../shell/effects.ts';
import { listedCommits, rebaseIn } from '../../shell/rewrites.ts';
import type { Step } from '../../shell/syntax/step.ts';
import { checksumOf } from '../../text/checksum.ts';
import type { Entry, Stamp } from '../entry.ts';
import type { Learning } from './memory.ts';

const MOST_COMMITS = 30;

function isSame(one: string, other: string): boolean {
  return one.startsWith(other) || other.startsWith(one);
}

export function rewriteEntries(
  learning: Learning,
  steps: Step[],
  actions: Action[],
  output: string,
  stamp: Stamp,
  redact: Redact,
): Entry[] {
  const made = actions.flatMap(({ action, receipt, title }) =>
    action === 'commit' && receipt && title ? { hash: receipt, subject: checksumOf(title) } : [],
  );
  const commits: Learning['commits'] = [...(learning.commits ?? []), ...made].slice(-MOST_COMMITS);
  if (commits.length === 0) return [];
  learning.commits = commits;
  const rebased = rebaseIn(steps, output);
  const entries: Entry[] = rebased ? [{ kind: 'rewrite', ...stamp, ...rebased, folder: redact(rebased.folder) }] : [];
  if (rebased) for (const commit of commits) commit.doubted = true;
  const listed = listedCommits(steps, output).map((row) => ({ ...row, subject: checksumOf(row.title) }));
  for (const commit of commits) {
    const isNamesake = ({ subject }: { subject: string }): boolean => subject === commit.subject;
    // With a subject that is used twice, there is no telling which commit is which.
    const [row, twin] = listed.filter(isNamesake);
    if (!row || twin || made.includes(commit) || commits.filter(isNamesake).length > 1) continue;
    const isNews = !isSame(row.hash, commit.hash) || commit.doubted;
    if (isNews)
      entries.push({ kind: 'rewrite', ...stamp, folder: redact(row.folder), from: commit.hash, to: row.hash });
    commit.hash = row.hash;
    commit.doubted = undefined;
  }
  return entries;
}
