// Codex ties a hook's approval to its command, so the command must stay the same from release to release.
import type { HostSetup } from '../hosts/contract/setup.ts';
import { shellQuote } from '../text/shell-quote.ts';

const COMMAND = /^(?:& )?([^\s']+|'(?:[^']|'\\''|'')*') hook (\S+?)(?: \|\| true|; exit 0)?$/;
const LAUNCHER = /\/bin\/dogear(?:\.cmd)?'?$/;

export function hookCommand(hostName: string, setup: HostSetup, launcher: string): string {
  const windows = process.platform === 'win32';
  const path = windows ? launcher.replaceAll('\\', '/') : launcher;
  if (windows && setup.windowsShell === 'powershell') {
    return `& '${path.replaceAll("'", "''")}' hook ${hostName}; exit 0`;
  }
  return `${shellQuote(path)} hook ${hostName}${setup.blocksOnFailure ? ' || true' : ''}`;
}

/** True for a command from `hookCommand`, for any store. A longer shell line that contains one belongs to the user. */
export function isHookCommand(command: unknown, hostName: string): boolean {
  const [, program = '', name] = (typeof command === 'string' && COMMAND.exec(command)) || [];
  return name === hostName && LAUNCHER.test(program);
}

/** The program and arguments with which the host runs a hook's command. */
export function inHostShell(command: string, setup: HostSetup): [string, string[]] {
  if (process.platform !== 'win32') return ['/bin/sh', ['-c', command]];
  return [setup.windowsShell, setup.windowsShell === 'bash' ? ['-c', command] : ['-NoProfile', '-Command', command]];
}
