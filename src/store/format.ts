import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../disk/files.ts';
import { replaceFile } from '../disk/replace-file.ts';
import { Failure } from '../failure.ts';
import { asNumber, asObject, parseJson } from '../text/json.ts';
import { storeHome } from './home.ts';

const FORMAT_VERSION = 1;

function formatPath(): string {
  return join(storeHome(), 'format.json');
}

/** Why this release must leave the store alone, if it must. */
export function storeProblem(): string | undefined {
  const text = existsSync(formatPath()) ? readText(formatPath()) : undefined;
  const version = asNumber(asObject(parseJson(text ?? '')).version) ?? FORMAT_VERSION;
  if (version <= FORMAT_VERSION) return undefined;
  return `The store in ${storeHome()} has format ${version}, from a newer dogear, and was left untouched. Upgrade dogear, or set DOGEAR_HOME to another folder.`;
}

/** Comes before every change to the store. It stamps a new one with its format. */
export function requireWritableFormat(): void {
  const problem = storeProblem();
  if (problem) throw new Failure(problem);
  if (existsSync(formatPath())) return;
  mkdirSync(storeHome(), { recursive: true, mode: 0o700 });
  replaceFile(formatPath(), `${JSON.stringify({ version: FORMAT_VERSION })}\n`, { mode: 0o600, flush: true });
}
