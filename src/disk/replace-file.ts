import { rmSync, writeFileSync } from 'node:fs';
import { rename } from './rename.ts';

const TEMPORARY = '.tmp-';

/**
 * Puts the whole text in place or leaves the old file as it was. The `atomically` and `write-file-atomic`
 * packages call write(2) once and ignore its count, so on a nearly full disk they install a cut file.
 */
export function replaceFile(path: string, text: string, options: { mode: number; flush: boolean }): void {
  const temporary = `${path}${TEMPORARY}${process.pid}-${Math.random().toString(36).slice(2)}`;
  try {
    writeFileSync(temporary, text, options);
    rename(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** The name of a write that is under way, or was killed. */
export function isTemporary(name: string): boolean {
  return name.includes(TEMPORARY);
}
