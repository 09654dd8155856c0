import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { ifPresent } from '../disk/files.ts';
import { isHeldOpen } from '../disk/rename.ts';
import { replaceFile } from '../disk/replace-file.ts';
import { codeOf, Failure, messageOf } from '../runtime/failure.ts';

const MAX_MEGABYTES = 2;

/** The exact text, byte order mark included. Undefined when there is no such file. */
export function readExact(path: string): string | undefined {
  try {
    const stats = ifPresent(() => statSync(path));
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    throw new Failure(`Cannot read ${path} as UTF-8 text: ${messageOf(error)}. Correct that and try again.`);
  }
}

/** Where a write must land for a symbolic link to survive it, even a link to a file that does not exist yet. */
function targetOf(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** Replaces a user's file atomically, keeping its mode, or removes it when there is no text. */
export function writeSettings(path: string, text: string | undefined): void {
  try {
    const target = targetOf(path);
    if (text === undefined) rmSync(target);
    else writeOver(target, text);
  } catch (error) {
    const advice = isHeldOpen(error) ? 'Close the program that has it open' : 'Make it and its folder writable';
    throw new Failure(`Cannot write ${path} (${codeOf(error)}). ${advice}, then try again.`);
  }
}

function writeOver(target: string, text: string): void {
  const exists = existsSync(target);
  // A rename would succeed on a file that its owner made read-only.
  if (exists) accessSync(target, constants.W_OK);
  mkdirSync(dirname(target), { recursive: true });
  const mode = exists ? statSync(target).mode & 0o777 : 0o600;
  replaceFile(target, text, { mode, flush: true });
  // The umask may have narrowed it.
  chmodSync(target, mode);
}

/** The folders that writing `path` would create, innermost first. */
export function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}

export function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new Failure(`Cannot make the folder ${folder} (${codeOf(error)}). Make it yourself, then try again.`);
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  } catch (error) {
    throw new Failure(`${messageOf(error)}. Check that path and its permissions.`);
  }
}
