import type { Diagnostic, Inspection } from '../contract/setup.ts';

/** For hosts in which the first of several settings files to hold `disableAllHooks` decides. */
export function hooksTurnedOff(byPrecedence: string[], readSettings: Inspection['readSettings']): Diagnostic[] {
  const deciding = byPrecedence.find((path) => 'disableAllHooks' in readSettings(path));
  if (!deciding || readSettings(deciding).disableAllHooks !== true) return [];
  return [
    { level: 'problem', message: `"disableAllHooks" in ${deciding} turns every hook off`, fix: 'Remove that setting.' },
  ];
}
