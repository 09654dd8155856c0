// The version of the stored format. state/README.md says what a new version needs.

import { existsSync, mkdirSync } from 'node:fs';
import { readText } from '../disk/files.ts';
import { replaceFile } from '../disk/replace-file.ts';
import { Failure } from '../runtime/failure.ts';
import { asNumber, asObject, parseJson } from '../text/json.ts';
import { storePaths } from './layout.ts';

const FORMAT_VERSION = 1;

/** Why this release must leave the store alone, if it must. */
export function formatProblem(home: string): string | undefined {
  const path = storePaths(home).format;
  const text = existsSync(path) ? readText(path) : undefined;
  const version = asNumber(asObject(parseJson(text ?? '')).version) ?? FORMAT_VERSION;
  if (version <= FORMAT_VERSION) return undefined;
  return `The store in ${home} has format ${version}, from a newer dogear, and was left untouched. Upgrade dogear, or set DOGEAR_HOME to another folder.`;
}

/** Comes before every change to the store. It stamps a new store with its format. */
export function requireWritableFormat(home: string): void {
  const problem = formatProblem(home);
  if (problem) throw new Failure(problem);
  const path = storePaths(home).format;
  if (existsSync(path)) return;
  mkdirSync(home, { recursive: true, mode: 0o700 });
  replaceFile(path, `${JSON.stringify({ version: FORMAT_VERSION })}\n`, { mode: 0o600, flush: true });
}
