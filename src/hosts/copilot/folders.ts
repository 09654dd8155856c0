import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Environment } from '../../runtime/environment.ts';

export function configFolder(env: Environment): string {
  return resolve(env.COPILOT_HOME || join(env.HOME || homedir(), '.copilot'));
}

export function sessionStateFolder(env: Environment): string {
  return join(configFolder(env), 'session-state');
}

export function transcriptOf(env: Environment, sessionId: string): string {
  return join(sessionStateFolder(env), sessionId, 'events.jsonl');
}
