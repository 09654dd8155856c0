import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type ConfigFile, DEFAULT_CONFIG, type LoadedConfig } from './config.ts';

/** Those that exist. Later ones win. */
export function configFiles(projectRoot: string): ConfigFile[] {
  const files: ConfigFile[] = [
    { path: userConfigPath(), owner: 'user' },
    { path: join(projectRoot, '.dogear.json'), owner: 'project' },
  ];
  return files.filter(({ path }) => existsSync(path));
}

/** Never fails: whatever is wrong is listed in `problems`, and everything else applies. */
export async function loadConfig(projectRoot: string): Promise<LoadedConfig> {
  const present = configFiles(projectRoot);
  if (present.length === 0) return { config: DEFAULT_CONFIG, problems: [] };
  const { readConfigFiles } = await import('./read-files.ts');
  return readConfigFiles(present, projectRoot);
}

/** On macOS too this is under ~/.config, since Application Support/dogear is the store, which a reset empties. */
function userConfigPath(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  const folder = XDG_CONFIG_HOME || (process.platform === 'win32' && APPDATA) || join(homedir(), '.config');
  return join(folder, 'dogear', 'config.json');
}
