import { join } from 'node:path';
import { tailOf } from '../../disk/head-and-tail.ts';
import type { Environment } from '../../runtime/environment.ts';
import { afterBang } from '../shared/prompt-history.ts';
import { configFolder } from './rollouts.ts';

export function typedCommand(env: Environment): string | undefined {
  const history = tailOf(join(configFolder(env), 'history.jsonl'));
  return afterBang(history.findLast((entry) => entry.session_id === env.CODEX_THREAD_ID)?.text);
}
