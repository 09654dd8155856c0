import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from './files.ts';

/** Whether a file in the folder also opens under another letter case. With none to try, the platform's usual disk decides. */
export function ignoresCase(folder: string): boolean {
  const names = listFolder(folder);
  const tried = names.find((name) => /^[\w.-]*[a-z][\w.-]*$/.test(name))?.toUpperCase();
  if (!tried) return process.platform === 'win32' || process.platform === 'darwin';
  return !names.includes(tried) && existsSync(join(folder, tried));
}
