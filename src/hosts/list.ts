import type { Environment } from '../runtime/environment.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import type { Host } from './contract/host.ts';
import { copilot } from './copilot/index.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode/index.ts';
import { qwen } from './qwen/index.ts';

export const HOSTS: Host[] = [claude, codex, opencode, copilot, gemini, qwen];

export function hostNamed(name: string): Host | undefined {
  return HOSTS.find((host) => host.name === name);
}

/** The hosts whose agent is running this process. One agent can start another, so there may be several. */
export function callingHosts(env: Environment): Host[] {
  return HOSTS.filter((host) => host.callingAgent(env));
}
