import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Environment } from '../contract/host.ts';

export function configFolder(env: Environment): string {
  return resolve(env.CODEX_HOME || join(env.HOME || homedir(), '.codex'));
}
