import { readFileSync } from 'node:fs';
import { codeOf } from '../failure.ts';

/** The result of a read, or undefined when there is nothing at that path. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function readText(path: string): string | undefined {
  return ifPresent(() => readFileSync(path, 'utf8'));
}
