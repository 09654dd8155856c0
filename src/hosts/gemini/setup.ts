// https://geminicli.com/docs/hooks/

import { join } from 'node:path';
import type { Environment } from '../../runtime/environment.ts';
import { asObject } from '../../text/json.ts';
import type { Diagnostic, HostSetup, Inspection, SetupPlace, SetupScope } from '../contract/setup.ts';
import { eventPattern, forPlatform, systemMessage } from '../shared/setup.ts';
import { configFolder } from './folders.ts';
import type { SettingsLayer } from './modes.ts';
import { contextManagementDiagnostics, sandboxDiagnostics, settingIn } from './modes.ts';

const NAME = 'dogear';
const options = { name: NAME, timeout: 30_000 };

function file(scope: SetupScope, { env, root }: SetupPlace): string {
  return join(scope === 'user' ? configFolder(env) : join(root, '.gemini'), 'settings.json');
}

function systemFile(env: Environment): string {
  const folder = forPlatform({
    darwin: '/Library/Application Support/GeminiCli',
    win32: 'C:\\ProgramData\\gemini-cli',
    other: '/etc/gemini-cli',
  });
  return env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(folder, 'settings.json');
}

function inspect(inspection: Inspection): Diagnostic[] {
  const { env, readSettings } = inspection;
  const byPrecedence = [systemFile(env), file('project', inspection), file('user', inspection)];
  const layers = byPrecedence.map((path) => ({ path, settings: readSettings(path) }));
  return [...switchDiagnostics(layers), ...contextManagementDiagnostics(layers), ...sandboxDiagnostics(layers, env)];
}

function switchDiagnostics(layers: SettingsLayer[]): Diagnostic[] {
  const deciding = settingIn(layers, 'hooksConfig', 'enabled');
  if (deciding?.value === false) {
    const message = `"hooksConfig.enabled" in ${deciding.path} turns every hook off`;
    return [{ level: 'problem', message, fix: 'Remove that setting.' }];
  }
  return layers
    .filter(({ settings }) => [asObject(settings.hooksConfig).disabled].flat().includes(NAME))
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
      { event: 'SessionEnd', options },
      { event: 'BeforeTool', feature: 'guard', options },
      { event: 'AfterAgent', feature: 'finish', options },
    ],
  },
  // Any exit status above 1, such as a shell's 127, denies the request.
  blocksOnFailure: true,
  // BeforeModel runs before every request.
  launcherNotice: { reply: systemMessage, oncePerSession: eventPattern('BeforeModel', 'BeforeTool', 'AfterAgent') },
  windowsShell: 'powershell',
  notes: (scope) => [
    'Gemini CLI runs hooks only in folders that you have trusted.',
    ...(scope === 'project' ? ['The hook holds a path of this machine, so keep that change out of git.'] : []),
  ],
  inspect,
};
