// https://opencode.ai/docs/plugins
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Environment } from '../../runtime/environment.ts';
import { asObject, parseJson } from '../../text/json.ts';
import type { Feature, HostSetup, Invocation } from '../contract/setup.ts';
import plugin from './plugin/index.ts?bundle';
import type { Settings } from './plugin/launcher.ts';

const HEADING = '// Written by `dogear init`, which replaces it. `dogear uninstall` removes it.';
const SETTINGS = /^\ufeff?\/\/ Written by `dogear init`.*\s+const DOGEAR = (.*)/;
const FEATURES: Feature[] = ['guard', 'finish'];

function configFolder(env: Environment): string {
  return resolve(env.OPENCODE_CONFIG_DIR || join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode'));
}

function content({ launcher }: Invocation, features: Feature[]): string {
  const settings: Settings = { launcher, features };
  return `${HEADING}\nconst DOGEAR = ${JSON.stringify(settings)};\n${plugin}`;
}

function featuresIn(text: string): Feature[] | undefined {
  const settings = SETTINGS.exec(text)?.[1];
  if (settings === undefined) return undefined;
  const features = [asObject(parseJson(settings.replace(/;$/, ''))).features].flat();
  return FEATURES.filter((feature) => features.includes(feature));
}

export const setup: HostSetup = {
  program: 'opencode',
  // The first release of version 1 that loads a plugin in the form that version 2 needs.
  minimumVersion: '1.18.29',
  configFolder,
  file: (scope, { env, root }) =>
    join(scope === 'user' ? configFolder(env) : join(root, '.opencode'), 'plugins', 'dogear.js'),
  format: { kind: 'own', content, featuresIn },
  blocksOnFailure: false,
  launcherNotice: { reply: (notice) => ({ notice, failed: true }), oncePerSession: '"event":' },
  windowsShell: 'powershell',
  notes: (scope) => [
    'OpenCode loads plugins when it starts, so restart it if it is running.',
    ...(scope === 'project' ? ['The plugin holds a path of this machine, so keep it out of version control.'] : []),
  ],
};
