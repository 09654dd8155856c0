import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Environment } from '../contract/host.ts';

/** The variable stands in for the home folder, not for `.gemini`. */
export function configFolder(env: Environment): string {
  return resolve(env.GEMINI_CLI_HOME || env.HOME || homedir(), '.gemini');
}
