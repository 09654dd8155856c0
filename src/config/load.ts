import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { mainRootOf } from '../disk/project.ts';
import type { Environment } from '../runtime/environment.ts';
import { type ConfigFile, DEFAULT_CONFIG, type LoadedConfig } from './config.ts';

/** Never fails: whatever is wrong is listed in `mistakes`, and everything else applies. */
export async function loadConfig(projectRoot: string, env: Environment): Promise<LoadedConfig> {
  const mainRoot = mainRootOf(projectRoot);
  const files: ConfigFile[] = [
    { path: userConfigPath(env), owner: 'user' },
    ...(mainRoot === projectRoot ? [] : [{ path: join(mainRoot, '.dogear.json'), owner: 'main checkout' as const }]),
    { path: join(projectRoot, '.dogear.json'), owner: 'project' },
  ];
  const present = files.filter(({ path }) => existsSync(path));
  if (present.length === 0) return { config: DEFAULT_CONFIG, mistakes: [], files: [] };
  const { readConfigFiles } = await import('./read-files.ts');
  return readConfigFiles(present);
}

/** On macOS too this is under ~/.config, since Application Support/dogear is the store, which a reset empties. */
function userConfigPath({ XDG_CONFIG_HOME, APPDATA }: Environment): string {
  const folder = XDG_CONFIG_HOME || (process.platform === 'win32' && APPDATA) || join(homedir(), '.config');
  return join(folder, 'dogear', 'config.json');
}
