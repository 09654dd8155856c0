import { existsSync } from 'node:fs';
import type { Environment } from '../runtime/environment.ts';
import { sessionKey, sessionPaths, storeHome } from '../store/layout.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import type { Host } from './contract/host.ts';
import { copilot } from './copilot/index.ts';
import { gemini } from './gemini/index.ts';
import { kilo } from './kilo/index.ts';
import { opencode } from './opencode/index.ts';
import { pi } from './pi/index.ts';
import { qwen } from './qwen/index.ts';

export const HOSTS: Host[] = [claude, codex, opencode, kilo, copilot, gemini, pi, qwen];

export function hostNamed(name: string): Host | undefined {
  return HOSTS.find((host) => host.name === name);
}

/** The hosts whose agent is running this process. One agent can start another, so there may be several. */
export function callingHosts(env: Environment): Host[] {
  const hosts = HOSTS.filter((host) => host.callingAgent(env));
  // A fork sets its original's variables too, so there the original counts only if it names a session.
  return hosts.filter((host) => host.callingAgent(env)?.sessionId || !hosts.some(({ forkOf }) => forkOf === host));
}

/** A fork's session that began under its original's hooks stays the original's, and so keeps its record and notes. */
export function hostOfSession(host: Host, sessionId: string, env: Environment): Host {
  const { forkOf } = host;
  return forkOf && existsSync(sessionPaths(storeHome(env), sessionKey(forkOf.name, sessionId)).label) ? forkOf : host;
}
