// What git remembers of the time of a session. Each question is one call, however much it asks about.
import { join } from 'node:path';
import type { Commit, RefMove } from '../../progress/history.ts';
import { fileStats } from '../files.ts';
import type { Git } from './run.ts';

export const MOST_COMMITS = 500;
const MOST_MOVES = 500;

/** `fields` are pairs: `:MODE MODE HASH HASH STATUS`, with more of each for a merge, and then a path. */
function changesIn(fields: string[], folder: string): Pick<Commit, 'files' | 'contents'> {
  const changes: Pick<Commit, 'files' | 'contents'> = { files: [], contents: new Map() };
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const path = `${folder}/${fields[at + 1]}`;
    const [, before, after] = /^\n?:\d+ \d+ (\w+) (\w+)/.exec(fields[at] ?? '') ?? [];
    changes.files.push(path);
    if (before && after) changes.contents.set(path, { before, after });
  }
  return changes;
}

/** The commits since a time that any branch, tag or stash holds, and those of `hashes` that the repository has. */
export async function commitsSince(git: Git, since: number, hashes: string[], withFiles: boolean): Promise<Commit[]> {
  const output = await git.ask([
    ...'log -z --date-order --ignore-missing --decorate=full --decorate-refs=refs/ --branches --remotes --tags'.split(
      ' ',
    ),
    '--format=%x01%H%x00%P%x00%ct%x00%at%x00%D%x00%s',
    `--max-age=${Math.floor(since / 1000)}`,
    `--max-count=${MOST_COMMITS}`,
    ...(withFiles ? ['--raw', '--no-abbrev', '--no-renames', '--root', '-c'] : []),
    'HEAD',
    'refs/stash',
    ...hashes.slice(-MOST_COMMITS),
    '--',
  ]);
  return output
    .split('\x01')
    .slice(1)
    .map((text) => {
      const [hash = '', parents = '', at, authoredAt, refs = '', subject = '', ...raw] = text.split('\0');
      return {
        hash,
        parents: parents.split(' '),
        at: Number(at) * 1000,
        authoredAt: Number(authoredAt) * 1000,
        refs: refs.match(/refs\/\S+?(?=, |$)/g) ?? [],
        subject,
        ...changesIn(raw.filter(Boolean), git.folder),
      };
    });
}

/** False only if HEAD's log shows that it has stayed where it was. */
export function mayHaveMoved({ folders }: Git, since: number): boolean {
  const log = folders && fileStats(join(folders.own, 'logs/HEAD'));
  return !log || log.mtimeMs > since;
}

/** The latest moves of HEAD, and if asked of the remote-tracking branches, the newest first. */
export async function refMoves(git: Git, withRemotes: boolean): Promise<RefMove[]> {
  const output = await git.ask([
    ...'log --walk-reflogs --ignore-missing --date=unix'.split(' '),
    '--format=%H %gD %gs',
    `--max-count=${MOST_MOVES}`,
    'HEAD',
    ...(withRemotes ? ['--remotes'] : []),
    '--',
  ]);
  const moves = [...output.matchAll(/^(\w+) (?:refs\/remotes\/)?(\S+)@\{(\d+)\} (.*)$/gm)].map(
    ([, to = '', ref = '', seconds, reason = '']): RefMove => ({ ref, to, at: Number(seconds) * 1000, reason }),
  );
  const latest = new Map<string, string>();
  for (const move of moves.toReversed()) {
    move.from = latest.get(move.ref);
    latest.set(move.ref, move.to);
  }
  return moves;
}

/** The files in which any of the earlier commits differs from `head`. */
export async function filesDiffering(git: Git, head: string, earlier: string[]): Promise<string[]> {
  const pairs = earlier.map((hash) => `${head} ${hash}\n`).join('');
  const output = await git.ask('diff-tree --stdin -r -z --name-only --no-renames --no-commit-id'.split(' '), pairs);
  return [...new Set(output.split('\0'))].filter(Boolean).map((name) => `${git.folder}/${name}`);
}

export async function existingTags(git: Git, names: string[]): Promise<Set<string>> {
  const refs = names.map((name) => `refs/tags/${name}`);
  return new Set((await git.ask(['for-each-ref', '--format=%(refname:strip=2)', ...refs])).split('\n'));
}
