// Codex ties a hook's approval to its command, so the command must stay the same from release to release.
import type { HostSetup } from '../hosts/contract/setup.ts';
import { isWindowsPath, pathWord } from '../text/shell-quote.ts';

/** Release 0.1 wrote `& '…' hook NAME; exit 0` for PowerShell. */
const COMMAND = /^(?:& )?((?:[^\s'"\\;&|]|'[^']*'|"[^"]*"|\\')+) hook ([\w-]+)(?: \|\| true| ?; exit 0)?$/;
const LAUNCHER = /\/bin\/dogear(?:\.cmd)?'?$/;

export function hookCommand(hostName: string, setup: HostSetup, launcher: string): string {
  // Windows PowerShell has no `||`. To cmd, `; exit 0` is more arguments, which a hook ignores.
  const succeed = isWindowsPath(launcher) ? ' ; exit 0' : ' || true';
  return `${pathWord(launcher)} hook ${hostName}${setup.blocksOnFailure ? succeed : ''}`;
}

/** True for a command from `hookCommand`, for any store. A longer shell line that contains one belongs to the user. */
export function isHookCommand(command: unknown, hostName: string): boolean {
  const [, program = '', name] = (typeof command === 'string' && COMMAND.exec(command)) || [];
  return name === hostName && LAUNCHER.test(program);
}
