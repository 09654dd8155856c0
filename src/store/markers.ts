import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent } from '../disk/files.ts';
import type { Clock } from '../runtime/clock.ts';
import { hashOf } from '../text/hash.ts';
import type { StoreFiles } from './files.ts';
import { namesIn } from './files.ts';
import type { sessionPaths } from './layout.ts';

/** Duplicate hooks start together, and neither runs for longer than this. */
const CLAIM_LIFE_MS = 20_000;
const DELIVERING = 'delivering';

/** The files by which a session's hooks, which may run at once, agree on which of them does a thing. */
export class Markers {
  constructor(
    private readonly paths: ReturnType<typeof sessionPaths>,
    private readonly files: StoreFiles,
    private readonly clock: Clock,
  ) {}

  /** For Copilot CLI: notes that a brief is still to be delivered. */
  leaveDueMarker(): void {
    this.files.createOnce(this.paths.dueMarker);
  }

  /** Takes the marker and runs `deliver`, unless another hook has taken it. A claim stands in for the marker meanwhile. */
  async withDueMarker<T>(deliver: () => Promise<T>): Promise<T | undefined> {
    if (!this.claim(DELIVERING)) return undefined;
    try {
      return this.files.takeOnce(this.paths.dueMarker) ? await deliver() : undefined;
    } finally {
      this.files.remove(join(this.paths.claims, DELIVERING));
    }
  }

  /** The marker is asked first, since it goes only after the claim has come. */
  isBriefComing(): boolean {
    const claimPath = join(this.paths.claims, DELIVERING);
    return existsSync(this.paths.dueMarker) || (existsSync(claimPath) && !this.hasExpired(claimPath));
  }

  /** Of duplicate hooks that claim the same name, exactly one gets true. */
  claim(name: string): boolean {
    for (const other of namesIn(this.paths.claims)) {
      const path = join(this.paths.claims, other);
      if (this.hasExpired(path)) this.files.remove(path);
    }
    return this.files.createOnce(join(this.paths.claims, name));
  }

  private hasExpired(claimPath: string): boolean {
    const age = ifPresent(() => this.clock.now() - statSync(claimPath).mtimeMs) ?? 0;
    return Math.abs(age) > CLAIM_LIFE_MS;
  }

  /** The tool calls that were the first to try `subject`. There are several only if they ran at once. */
  private firstTries(subject: string): string[] {
    return namesIn(join(this.paths.tries, hashOf(subject)));
  }

  wasTried(subject: string): boolean {
    return this.firstTries(subject).length > 0;
  }

  /** For what a guard says only once. It stays true for the same call, so duplicate hooks agree. */
  isFirstTry(subject: string, callId: string): boolean {
    const calls = this.firstTries(subject);
    if (calls.length > 0) return calls.includes(hashOf(callId));
    this.files.createOnce(join(this.paths.tries, hashOf(subject), hashOf(callId)));
    return true;
  }
}
