import { mkdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Environment } from './environment.ts';

// Node 22 added it, and the types in use are those of Node 20.
const nodeModule: { builtinModules: unknown; enableCompileCache?(folder: string): unknown } =
  process.getBuiltinModule('node:module');

function cacheFolder({ XDG_CACHE_HOME, LOCALAPPDATA }: Environment): string {
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'dogear-cache');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'dogear');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'dogear');
}

/**
 * Lets Node keep the code that it compiles from here on. Node runs whatever it finds in the cache, so the folder must
 * be one that only this user can open. Node's default is below /tmp, which other users and sandboxed agents can write to.
 */
export function useCompileCache(env: Environment): void {
  if (!nodeModule.enableCompileCache) return;
  try {
    const folder = cacheFolder(env);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { uid, mode } = statSync(folder);
    // Windows has no user ids or modes, and keeps a profile private by itself.
    if (!process.getuid || (uid === process.getuid() && (mode & 0o077) === 0)) nodeModule.enableCompileCache(folder);
  } catch {
    // A sandbox may forbid the folder. Without a cache, dogear is only slower.
  }
}
