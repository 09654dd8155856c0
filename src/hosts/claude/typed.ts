import { join } from 'node:path';
import { tailOf } from '../../disk/head-and-tail.ts';
import type { Environment } from '../../runtime/environment.ts';
import { afterBang } from '../shared/prompt-history.ts';
import { configFolder } from './folders.ts';

export function typedCommand(env: Environment): string | undefined {
  const id = env.CLAUDE_CODE_SESSION_ID;
  const history = tailOf(join(configFolder(env), 'history.jsonl'));
  return afterBang(history.findLast(({ sessionId }) => !id || sessionId === id)?.display);
}
