import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { codeOf } from '../runtime/failure.ts';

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

/** Of a regular file. Undefined also for a path that cannot be looked at, such as one through a file or a closed folder. */
export function fileStats(path: string): Stats | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

export function fileSize(path: string): number {
  return fileStats(path)?.size ?? 0;
}

/** Sorted. A folder that cannot be read counts as empty. */
export function listFolder(folder: string, options?: { recursive: true }): string[] {
  try {
    return readdirSync(folder, { ...options, encoding: 'utf8' }).sort();
  } catch {
    return [];
  }
}

/** Undefined if there is no file there. */
export function modifiedAtOf(path: string | undefined): number | undefined {
  return path ? fileStats(path)?.mtimeMs : undefined;
}
