import { join, resolve } from 'node:path';
import { type Environment, homeOf } from '../../runtime/environment.ts';

export function configFolder(env: Environment): string {
  return resolve(env.COPILOT_HOME || join(homeOf(env), '.copilot'));
}

export function sessionStateFolder(env: Environment): string {
  return join(configFolder(env), 'session-state');
}

export function transcriptOf(env: Environment, sessionId: string): string {
  return join(sessionStateFolder(env), sessionId, 'events.jsonl');
}
