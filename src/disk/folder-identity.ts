// What tells a project's folder from a clone or a copy of it, without writing anything into it.

import { type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileStats } from './files.ts';

export interface FolderIdentity {
  /** A rename keeps it, and no copy has it. A disk gives a freed inode out again, so the time of birth is part of it. */
  mark: string;
  /** 0 on a disk that does not record it. */
  bornAt: number;
  /** When git made or cloned the repository. A backup, a move to another disk and a remount keep it. */
  clonedAt?: number;
}

function folderStats(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function identityOf(folder: string): FolderIdentity | undefined {
  const stats = folderStats(folder);
  if (!stats) return undefined;
  // Git writes this file once, from its templates.
  const description = fileStats(join(folder, '.git', 'description')) ?? fileStats(join(folder, 'description'));
  const clonedAt = description && Math.floor(description.mtimeMs);
  return { mark: `${stats.ino}-${stats.birthtimeMs || clonedAt}`, bornAt: stats.birthtimeMs, clonedAt };
}
