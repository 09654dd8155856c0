import type { ShellCommand } from '../../../shell/effects.ts';

/** Unless a host says otherwise, its shell on Windows is PowerShell. */
export function usualDialect(folder: string): ShellCommand['dialect'] {
  return /^[A-Za-z]:/.test(folder) ? 'powershell' : 'posix';
}
