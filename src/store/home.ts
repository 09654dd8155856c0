import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The store's folder: `DOGEAR_HOME`, else the platform's place for state. */
export function storeHome(): string {
  const { DOGEAR_HOME, XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  if (DOGEAR_HOME) return resolve(DOGEAR_HOME);
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'dogear');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'dogear');
  return join(XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'dogear');
}
