// Modes of the client in which dogear cannot do all its work. The rules are those of `loadCliConfig` and
// `loadSandboxConfig` in its source.
import type { Environment } from '../../runtime/environment.ts';
import { storeHome } from '../../store/layout.ts';
import { asObject, isObject, type JsonObject } from '../../text/json.ts';
import type { Diagnostic } from '../contract/setup.ts';

export interface SettingsLayer {
  path: string;
  settings: JsonObject;
}

/** Each replaces compression with a mechanism that drops history and leaves no sign of it in a request. */
const CONTEXT_MANAGERS = ['contextManagement', 'generalistProfile', 'powerUserProfile', 'stressTestProfile'];

/** The value of `group.key` in the first layer that sets it. */
export function settingIn(
  byPrecedence: SettingsLayer[],
  group: string,
  key: string,
): { path: string; value: unknown } | undefined {
  return byPrecedence
    .map(({ path, settings }) => ({ path, value: asObject(settings[group])[key] }))
    .find(({ value }) => value !== undefined);
}

export function contextManagementDiagnostics(layers: SettingsLayer[]): Diagnostic[] {
  return CONTEXT_MANAGERS.flatMap((key): Diagnostic[] => {
    const setting = settingIn(layers, 'experimental', key);
    if (!setting?.value) return [];
    const message = `"experimental.${key}" in ${setting.path} drops history without a compression, so no brief follows`;
    return [{ level: 'problem', message, fix: 'Remove that setting.' }];
  });
}

export function sandboxDiagnostics(layers: SettingsLayer[], env: Environment): Diagnostic[] {
  const setting = settingIn(layers, 'tools', 'sandbox');
  const options = asObject(setting?.value);
  const configured = isObject(setting?.value) ? options.enabled && (options.command ?? true) : setting?.value;
  const variable = env.GEMINI_SANDBOX?.trim().toLowerCase();
  const choice = String(variable || configured || false);
  if (choice === 'false' || choice === '0') return [];
  const source = variable ? 'GEMINI_SANDBOX' : `"tools.sandbox" in ${setting?.path}`;
  const isSeatbelt = choice === 'sandbox-exec' || (process.platform === 'darwin' && ['true', '1'].includes(choice));
  if (!isSeatbelt) {
    const message = `${source} runs Gemini CLI in a sandbox that dogear's hooks do not reach, so no brief arrives`;
    return [{ level: 'problem', message, fix: 'Turn the sandbox off for the sessions that need a brief.' }];
  }
  const store = storeHome(env);
  if ([options.allowedPaths].flat().includes(store)) return [];
  return [
    {
      level: 'warning',
      message: `${source} turns on the Seatbelt sandbox, in which the hook cannot write to ${store}`,
      fix: 'The brief is then made anew for each request, and nothing is saved. See "Gemini CLI" in docs/hosts.md.',
    },
  ];
}
