// What a platform may lack. A test that needs one of these says so: `test.runIf(HAS_SH)(…)`.
import { existsSync, lstatSync, mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { throwawayFolder } from '../../scripts/throwaway-env.mjs';

export const WINDOWS = process.platform === 'win32';

/** A POSIX shell with its tools, and scripts that start by their first line. */
export const HAS_SH = !WINDOWS;
export const HAS_FILE_MODES = !WINDOWS;
export const HAS_FIFOS = !WINDOWS;

/** Windows allows them to an administrator, or in Developer Mode. */
export const HAS_SYMLINKS = !WINDOWS || canLink();

function canLink(): boolean {
  const folder = throwawayFolder('dogear-link-');
  try {
    symlinkSync(folder, join(folder, 'link'));
    return lstatSync(join(folder, 'link')).isSymbolicLink();
  } catch {
    return false;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Wine gives the time of the last change as the time of creation. */
export function hasCreationTimes(): boolean {
  const folder = throwawayFolder('dogear-born-');
  const { birthtimeMs } = statSync(folder);
  // File times move in ticks of several milliseconds.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  mkdirSync(join(folder, 'change'));
  const isKept = statSync(folder).birthtimeMs === birthtimeMs;
  rmSync(folder, { recursive: true });
  return birthtimeMs > 0 && isKept;
}

/** A path as dogear records and prints it. */
export const slashed = (path: string): string => path.replaceAll('\\', '/');

/** The variable that makes Node load a file first. Within its quotes, a backslash escapes. */
export const preloading = (path: string) => ({ NODE_OPTIONS: `--require ${JSON.stringify(path)}` });

/** What Copilot CLI and Gemini CLI run a hook's command in. */
export const HOOK_SHELL = WINDOWS ? powerShell() : 'bash';

function powerShell(): string {
  const hasSeven = process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, 'pwsh.exe')));
  return hasSeven ? 'pwsh.exe' : 'powershell.exe';
}
