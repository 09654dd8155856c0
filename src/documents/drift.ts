// Whether a file is still as the agent last saw it, and what it said then.

import type { Stats } from 'node:fs';
import type { Context } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { plainLines, readTextFile } from '../disk/text-file.ts';
import type { Drift } from '../progress/situation.ts';
import type { FileState } from '../record/files.ts';
import type { SessionState } from '../record/session-state.ts';
import type { Snapshot } from '../store/schemas.ts';
import type { SessionStore } from '../store/session-store.ts';
import { fingerprintOf } from '../text/hash.ts';

interface Baseline {
  text: string;
  at: number;
  /** It is the very text that the agent saw, and not just the nearest snapshot. */
  exact: boolean;
}

function differsFrom(fingerprint: string, path: string): boolean | undefined {
  const file = readTextFile(path);
  return 'text' in file ? fingerprintOf(file.text) !== fingerprint : undefined;
}

/** What is known of the files that a session saw. */
export interface SeenFiles {
  state: SessionState;
  stored: SessionStore;
  /** The texts in the part of the transcript just read, by path. Their copies may not be stored yet. */
  seen: Map<string, { fingerprint: string; text: string }>;
}

/** The earlier versions of a session's files, from its record and its snapshots. */
export class FileHistory {
  private knownSnapshots?: Snapshot[];

  constructor(
    private readonly session: SeenFiles,
    private readonly context: Context,
  ) {}

  get snapshots(): Snapshot[] {
    this.knownSnapshots ??= this.session.stored.snapshots(this.context.problems);
    return this.knownSnapshots;
  }

  /** The last snapshot before the agent saw the file, or else the first that there is. */
  private nearestSnapshot(path: string, seenAt = 0): (Snapshot['documents'][number] & { at: number }) | undefined {
    const snapshots = this.snapshots.flatMap(({ at, documents }) =>
      documents.flatMap((document) => (document.path === path ? { ...document, at } : [])),
    );
    return snapshots.findLast(({ modifiedAt }) => modifiedAt <= seenAt) ?? snapshots[0];
  }

  /** The snapshot that holds what the agent saw: taken after it looked, of a file last written before. */
  private knownVersion(path: string, file: FileState | undefined): { fingerprint: string; at: number } | undefined {
    const seenAt = file?.seen?.at;
    if (seenAt === undefined) return this.nearestSnapshot(path);
    if (file?.version?.at === seenAt) return file.version;
    const snapshot = this.nearestSnapshot(path, seenAt);
    return snapshot && snapshot.modifiedAt <= seenAt && seenAt <= snapshot.at ? { ...snapshot, at: seenAt } : undefined;
  }

  /** Its text may not be redacted yet. */
  private earlierVersion(path: string): Baseline | undefined {
    const { state, seen, stored } = this.session;
    const file = state.files.get(path);
    const known = file?.seen && this.knownVersion(path, file);
    for (const version of [known, file?.version, this.nearestSnapshot(path, file?.seen?.at)]) {
      if (!version) continue;
      const fresh = seen.get(path);
      const text =
        fresh?.fingerprint === version.fingerprint
          ? fresh.text
          : stored.copy(version.fingerprint, this.context.problems);
      if (text !== undefined) return { text, at: version.at, exact: version === known };
    }
    return undefined;
  }

  /** Its text is redacted. */
  baseline(path: string): Baseline | undefined {
    const version = this.earlierVersion(path);
    return version && { ...version, text: this.comparable(version.text) };
  }

  /** Read tools drop or add a last line break, so both sides of a comparison get exactly one. */
  comparable(text: string): string {
    return this.context.redact(plainLines(text)).trimEnd().concat('\n').replace(/^\n$/, '');
  }

  /** Times show that a file was touched. Where its text is known, that decides whether it changed. */
  private hasChanged(path: string, stats: Stats): boolean {
    const file = this.session.state.files.get(path);
    const known = this.knownVersion(path, file);
    const since = file?.seen?.at ?? known?.at;
    // A file can be given an old modification time, but not an old change time.
    if (since === undefined || Math.floor(Math.max(stats.ctimeMs, stats.mtimeMs)) <= since) return false;
    const writtenSince = Math.floor(stats.mtimeMs) > since;
    if (known) return differsFrom(known.fingerprint, path) ?? writtenSince;
    // A rewind that put the file back has written it too.
    if (file?.rewound) return false;
    return writtenSince && (!file?.version || differsFrom(file.version.fingerprint, path) !== false);
  }

  async driftOf(path: string, isDocument: boolean): Promise<Drift | undefined> {
    const stats = fileStats(path);
    const file = this.session.state.files.get(path);
    if (!stats) {
      const removedHere = file?.change === 'deleted' || (file?.changedAt !== undefined && !file.change);
      return removedHere
        ? undefined
        : { drift: 'gone', hasCopy: isDocument && this.earlierVersion(path) !== undefined };
    }
    if (!this.hasChanged(path, stats)) return undefined;
    const drift = { drift: 'changed', at: Math.max(stats.mtimeMs, stats.ctimeMs) } as const;
    if (!isDocument) return drift;
    const [now, before] = [readTextFile(path), this.baseline(path)];
    if ('skipped' in now) return { ...drift, tooLarge: now.skipped === 'too large' };
    if (!before) return drift;
    const { describeChange } = await import('./changes.ts');
    const change = describeChange(before.text, this.comparable(now.text));
    if (!change || change.added + change.removed === 0) return drift;
    return { ...drift, change: { ...change, snapshotAt: before.exact ? undefined : before.at } };
  }
}
