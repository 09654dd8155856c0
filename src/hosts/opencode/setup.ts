// https://opencode.ai/docs/plugins
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Environment } from '../../runtime/environment.ts';
import type { HostSetup } from '../contract/setup.ts';
import { pluginFile } from '../shared/plugin/file.ts';
import plugin from './plugin/index.ts?bundle';

function configFolder(env: Environment): string {
  return resolve(env.OPENCODE_CONFIG_DIR || join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode'));
}

export const setup: HostSetup = {
  program: 'opencode',
  // The first release of version 1 that loads a plugin in the form that version 2 needs.
  minimumVersion: '1.18.29',
  configFolder,
  file: (scope, { env, root }) =>
    join(scope === 'user' ? configFolder(env) : join(root, '.opencode'), 'plugins', 'dogear.js'),
  format: pluginFile(plugin),
  blocksOnFailure: false,
  launcherNotice: { reply: (notice) => ({ notice, failed: true }), oncePerSession: '"event":' },
  windowsShell: 'powershell',
  notes: (scope) => [
    'OpenCode loads plugins when it starts, so restart it if it is running.',
    ...(scope === 'project' ? ['The plugin holds a path of this machine, so keep it out of version control.'] : []),
  ],
};
