import { delimiter, join } from 'node:path';
import type { Environment } from '../runtime/environment.ts';
import { fileStats } from './files.ts';

/** The files on the PATH that have one of these names, in the order in which a shell would try them. */
export function filesOnPath(env: Environment, ...names: string[]): string[] {
  return (env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .filter(fileStats);
}
