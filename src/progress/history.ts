// Git's account of the time of a session. Its times are whole seconds, rounded down.

export const SECOND = 1000;

export interface Commit {
  hash: string;
  parents: string[];
  at: number;
  /** An amend, a rebase or a cherry-pick keeps it. */
  authoredAt: number;
  /** The full names of those that point at it. */
  refs: string[];
  subject: string;
  files: string[];
  /** What each of its files held before and after it, as hashes. Empty for a merge. */
  contents: Map<string, { before: string; after: string }>;
}

/** A line of a reflog. */
export interface RefMove {
  /** `HEAD`, or a remote-tracking branch such as `origin/main`. */
  ref: string;
  from?: string;
  to: string;
  at: number;
  /** Git's own words, which it never translates: `commit (amend): Subject`, `update by push`. */
  reason: string;
}

/** The recent commits, the newest first, and what holds each. */
export class History {
  private readonly byHash: Map<string, Commit>;
  private readonly byShortHash: Map<string, Commit>;
  private latestContents?: Map<string, string | undefined>;
  readonly onHead: Set<Commit>;
  readonly inStash: Set<Commit>;
  /** For each commit that a branch or tag holds, the short name of one: a local branch if there is any. */
  readonly holders = new Map<Commit, string>();

  constructor(
    readonly commits: Commit[],
    readonly head: string | undefined,
  ) {
    this.byHash = new Map(commits.map((commit) => [commit.hash, commit]));
    this.byShortHash = new Map(commits.map((commit) => [commit.hash.slice(0, 7), commit]));
    this.onHead = this.ancestry(head);
    const seen = new Set<Commit>();
    for (const kind of ['refs/heads/', 'refs/remotes/', 'refs/tags/']) {
      for (const { hash, refs } of commits) {
        const ref = refs.find((name) => name.startsWith(kind) && !name.endsWith('/HEAD'));
        if (ref) for (const commit of this.ancestry(hash, seen)) this.holders.set(commit, ref.slice(kind.length));
      }
    }
    const stash = this.tipOf('refs/stash');
    // Its first parent is the commit that was checked out. The others hold what was staged and what was untracked.
    this.inStash = new Set(stash && [stash.hash, ...stash.parents.slice(1)].flatMap((hash) => this.find(hash) ?? []));
  }

  /** `hash` may be shortened. */
  find(hash: string | undefined): Commit | undefined {
    const commit = hash === undefined ? undefined : this.byShortHash.get(hash.slice(0, 7));
    return hash && commit?.hash.startsWith(hash) ? commit : undefined;
  }

  tipOf(ref: string): Commit | undefined {
    return this.commits.find(({ refs }) => refs.includes(ref));
  }

  /** A commit and its ancestors, except those in `seen`, to which they are added. */
  ancestry(hash: string | undefined, seen = new Set<Commit>()): Set<Commit> {
    const found = new Set<Commit>();
    const waiting = hash ? [hash] : [];
    for (const next of waiting) {
      const commit = this.byHash.get(next);
      if (!commit || seen.has(commit)) continue;
      seen.add(commit);
      found.add(commit);
      waiting.push(...commit.parents);
    }
    return found;
  }

  /** The hash of what HEAD has in a file, if one of these commits changed it. */
  contentOf(path: string): string | undefined {
    if (!this.latestContents) {
      this.latestContents = new Map();
      for (const commit of this.commits.filter((one) => this.onHead.has(one)).reverse())
        for (const file of commit.files) this.latestContents.set(file, commit.contents.get(file)?.after);
    }
    return this.latestContents.get(path);
  }

  /** Whether the commits on HEAD, from `first` on, have between them left a file as it was before. */
  isPutBack(path: string, first: Commit): boolean {
    const change = first.contents.get(path);
    return change !== undefined && change.before !== change.after && this.contentOf(path) === change.before;
  }

  isHeld(commit: Commit): boolean {
    return this.onHead.has(commit) || this.holders.has(commit);
  }
}
