import { join } from 'node:path';
import { storeHome } from './home.ts';

/** The script that hosts call. It stays in one place however often dogear or Node is upgraded. */
export function launcherPath(): string {
  return join(storeHome(), 'bin', process.platform === 'win32' ? 'dogear.cmd' : 'dogear');
}
