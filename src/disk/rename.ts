// Windows refuses to rename over a file that is open, as it briefly is in a parallel hook, a virus scanner or an indexer.
import { renameSync } from 'node:fs';
import { codeOf } from '../runtime/failure.ts';

const IN_USE = new Set<unknown>(['EPERM', 'EBUSY', 'EACCES']);
const PAUSE_MS = 25;
/** For the whole process: a hook writes many files, and the agent waits for it. */
let pausesLeft = 60;

/** Whether the error is that of a rename which another program may have stood in the way of. */
export function isHeldOpen(error: unknown): boolean {
  const isOfRename = error instanceof Error && 'syscall' in error && error.syscall === 'rename';
  return process.platform === 'win32' && isOfRename && IN_USE.has(codeOf(error));
}

export function rename(from: string, to: string): void {
  for (;;) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!isHeldOpen(error) || pausesLeft-- <= 0) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}
