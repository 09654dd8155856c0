import type { JsonObject } from '../../text/json.ts';
import { asText } from '../../text/json.ts';
import type { Diagnostic, Inspection } from '../contract/setup.ts';

/** In Claude Code and Copilot CLI, the first settings file that holds `disableAllHooks` decides. */
export function hooksTurnedOff(byPrecedence: string[], readSettings: Inspection['readSettings']): Diagnostic[] {
  const deciding = byPrecedence.find((path) => 'disableAllHooks' in readSettings(path));
  if (!deciding || readSettings(deciding).disableAllHooks !== true) return [];
  return [
    { level: 'problem', message: `"disableAllHooks" in ${deciding} turns every hook off`, fix: 'Remove that setting.' },
  ];
}

/** Whether a handler's command runs dogear's hook for this host, alone or within a longer line. */
export function runsOurHook(command: unknown, hostName: string): boolean {
  return new RegExp(`dogear(?:\\.cmd)?'? hook ${hostName}\\b`).test(asText(command));
}

/** An administrator's policy in Claude Code and Copilot CLI. One that comes from a server or a device profile is not seen. */
export function managedHooksOnly(byPrecedence: string[], readSettings: Inspection['readSettings']): Diagnostic[] {
  const deciding = byPrecedence.find((path) => 'allowManagedHooksOnly' in readSettings(path));
  return deciding && readSettings(deciding).allowManagedHooksOnly === true
    ? [blockedByPolicy('"allowManagedHooksOnly"', deciding)]
    : [];
}

export function blockedByPolicy(setting: string, path: string): Diagnostic {
  return {
    level: 'problem',
    message: `${setting} in ${path} lets only your administrator's hooks run`,
    fix: "Ask your administrator to add dogear's hooks to the managed ones.",
  };
}

export function forPlatform(choices: { darwin: string; win32: string; other: string }): string {
  const { platform } = process;
  return platform === 'darwin' || platform === 'win32' ? choices[platform] : choices.other;
}

/** Claude Code, Codex and Gemini CLI show this reply to the user, and not to the model. */
export function systemMessage(notice: string): JsonObject {
  return { systemMessage: notice };
}

/** For a `LauncherNotice`: matches the payloads of these events. */
export function eventPattern(...events: string[]): string {
  return `"hook_event_name": *"(${events.join('|')})"`;
}
