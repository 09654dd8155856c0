import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { expandHome } from '../../disk/real-path.ts';
import type { Environment } from '../../runtime/environment.ts';

export function agentFolder(env: Environment): string {
  return resolve(expandHome(env.PI_CODING_AGENT_DIR || join(homedir(), '.pi', 'agent')));
}
