import { type Stats, statSync } from 'node:fs';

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
