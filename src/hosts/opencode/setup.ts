// https://opencode.ai/docs/plugins
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Environment } from '../../runtime/environment.ts';
import type { HostSetup } from '../contract/setup.ts';
import { pluginFile } from '../shared/plugin/file.ts';
import plugin from './plugin/index.ts?bundle';

/** OpenCode or a fork of it. Its program, folders and variables all take its name. */
interface Edition {
  name: string;
  title: string;
  minimumVersion: string;
}

export function setupFor({ name, title, minimumVersion }: Edition): HostSetup {
  const configFolder = (env: Environment): string =>
    resolve(env[`${name.toUpperCase()}_CONFIG_DIR`] || join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), name));
  return {
    program: name,
    minimumVersion,
    configFolder,
    file: (scope, { env, root }) =>
      join(scope === 'user' ? configFolder(env) : join(root, `.${name}`), 'plugins', 'dogear.js'),
    format: pluginFile(name, plugin),
    blocksOnFailure: false,
    launcherNotice: { reply: (notice) => ({ notice, failed: true }), oncePerSession: '"event":' },
    windowsShell: 'cmd',
    notes: (scope) => [
      `${title} loads plugins when it starts, so restart it if it is running.`,
      ...(scope === 'project' ? ['The plugin holds a path of this machine, so keep it out of version control.'] : []),
    ],
  };
}

// The first release of version 1 that loads a plugin in the form that version 2 needs.
export const setup: HostSetup = setupFor({ name: 'opencode', title: 'OpenCode', minimumVersion: '1.18.29' });
