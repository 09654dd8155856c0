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
