import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { Failure } from '../failure.ts';
import { StoredFile } from './files.ts';
import { storeHome } from './home.ts';

const FORMAT_VERSION = 1;

export const FormatSchema = v.object({ version: v.pipe(v.number(), v.integer()) });

function formatFile(): StoredFile<v.InferOutput<typeof FormatSchema>> {
  return new StoredFile(join(storeHome(), 'format.json'), FormatSchema, 'durable');
}

/** Why this release must leave the store alone, if it must. */
export function storeProblem(): string | undefined {
  const version = formatFile().read()?.version ?? FORMAT_VERSION;
  if (version <= FORMAT_VERSION) return undefined;
  return `The store in ${storeHome()} has format ${version}, from a newer dogear, and was left untouched. Upgrade dogear, or set DOGEAR_HOME to another folder.`;
}

export function requireUsableStore(): void {
  const problem = storeProblem();
  if (problem) throw new Failure(problem);
}

/** Call before a write that may be the store's first. */
export function stampFormat(): void {
  const file = formatFile();
  if (!existsSync(file.path)) file.write({ version: FORMAT_VERSION });
}
