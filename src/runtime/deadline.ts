import { runInThisContext } from 'node:vm';
import { codeOf, Failure } from './failure.ts';

/** A limit on how long some work may go on. */
export class Deadline {
  private running = false;

  /** `startedAt` is in milliseconds since the process started, so 0 includes the time that Node took to start. */
  constructor(
    private readonly ms: number,
    private readonly startedAt = process.uptime() * 1000,
  ) {}

  get remainingMs(): number {
    return this.ms * (1 - this.used);
  }

  /** The share of the time that has gone: over 1 once the deadline has passed. */
  get used(): number {
    return (process.uptime() * 1000 - this.startedAt) / this.ms;
  }

  /** The whole seconds that can be spent waiting, with one left for the work that follows. */
  get spareSeconds(): number {
    return Math.max(1, Math.floor(this.remainingMs / 1000) - 1);
  }

  /** Runs synchronous work that no timer could interrupt, such as a user's regular expression, until `share` of the time is used. */
  run<T>(what: string, work: () => T, share = 1): T {
    if (this.running || this.ms === Number.POSITIVE_INFINITY) return work();
    this.running = true;
    try {
      // Only a script can be given a time limit, and a context of its own would cost a few milliseconds.
      Reflect.set(globalThis, 'dogearWork', work);
      return runInThisContext('dogearWork()', { timeout: Math.max(1, Math.ceil((share - this.used) * this.ms)) });
    } catch (error) {
      if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      throw new Failure(`${what} ran out of time. Look for a slow pattern in dogear's configuration.`);
    } finally {
      this.running = false;
    }
  }
}

export const NO_DEADLINE = new Deadline(Number.POSITIVE_INFINITY);
