import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Environment } from '../contract/host.ts';

export function configFolder(env: Environment): string {
  return resolve(env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), '.claude'));
}
