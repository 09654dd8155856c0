import { runInThisContext } from 'node:vm';
import { codeOf, Failure } from './failure.ts';

/** A limit on how long this process may go on, counted from its start. */
export class Deadline {
  constructor(private readonly ms: number) {}

  get left(): number {
    return this.ms - process.uptime() * 1000;
  }

  /** Runs synchronous work that no timer could interrupt, such as a pattern from a project's configuration. */
  run<T>(what: string, work: () => T): T {
    if (this.ms === Number.POSITIVE_INFINITY) return work();
    let result: [T] | undefined;
    const key = Symbol.for('dogear.work');
    Reflect.set(globalThis, key, () => {
      result = [work()];
    });
    try {
      runInThisContext("globalThis[Symbol.for('dogear.work')]()", { timeout: Math.max(1, Math.ceil(this.left)) });
    } catch (error) {
      if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    }
    if (!result) throw new Failure(`${what} ran out of time. Look for a slow pattern in dogear's configuration.`);
    return result[0];
  }
}

export const NO_DEADLINE = new Deadline(Number.POSITIVE_INFINITY);
