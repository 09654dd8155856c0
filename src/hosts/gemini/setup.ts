// https://geminicli.com/docs/hooks/
import { join } from 'node:path';
import { asObject } from '../../text/json.ts';
import type { Diagnostic, HostSetup, Inspection, SetupPlace, SetupScope } from '../contract/setup.ts';
import { configFolder } from './folders.ts';

const NAME = 'dogear';
const options = { name: NAME, timeout: 30_000 };

function file(scope: SetupScope, { env, root }: SetupPlace): string {
  return join(scope === 'user' ? configFolder(env) : join(root, '.gemini'), 'settings.json');
}

function inspect(inspection: Inspection): Diagnostic[] {
  const layers = [file('project', inspection), file('user', inspection)].map((path) => ({
    path,
    config: asObject(inspection.readSettings(path).hooksConfig),
  }));
  const deciding = layers.find(({ config }) => 'enabled' in config);
  if (deciding?.config.enabled === false) {
    const message = `"hooksConfig.enabled" in ${deciding.path} turns every hook off`;
    return [{ level: 'problem', message, fix: 'Remove that setting.' }];
  }
  return layers
    .filter(({ config }) => Array.isArray(config.disabled) && config.disabled.includes(NAME))
    .map(({ path }) => ({
      level: 'problem',
      message: `"hooksConfig.disabled" in ${path} turns our hook off`,
      fix: `Run \`/hooks enable ${NAME}\` in Gemini CLI.`,
    }));
}

export const setup: HostSetup = {
  program: 'gemini',
  // Earlier releases lose a request's tool calls when a hook returns its messages (pull request 26275).
  minimumVersion: '0.42.0',
  configFolder,
  file,
  format: {
    kind: 'shared',
    readsComments: true,
    hooks: [
      { event: 'BeforeModel', options },
      { event: 'BeforeTool', feature: 'guard', options },
      { event: 'AfterAgent', feature: 'finish', options },
    ],
  },
  // Any exit status above 1, such as a shell's 127, denies the request.
  blocksOnFailure: true,
  windowsShell: 'powershell',
  notes: (scope) => [
    'Gemini CLI runs hooks only in folders that you have trusted.',
    ...(scope === 'project' ? ['The hook holds a path of this machine, so keep that change out of git.'] : []),
  ],
  inspect,
};
