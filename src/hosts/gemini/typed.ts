import { join } from 'node:path';
import { modifiedAtOf, readText } from '../../disk/files.ts';
import type { Environment } from '../../runtime/environment.ts';
import { isJustWritten } from '../shared/prompt-history.ts';
import { projectFolders } from './folders.ts';

/** Each project has a history of its shell mode alone, with one command on each line. */
export function typedCommand(env: Environment, now: number): string | undefined {
  const [newest] = projectFolders(env)
    .map((folder) => join(folder, 'shell_history'))
    .filter((path) => isJustWritten(path, now))
    .sort((a, b) => (modifiedAtOf(b) ?? 0) - (modifiedAtOf(a) ?? 0));
  return newest && readText(newest)?.trimEnd().split('\n').at(-1);
}
