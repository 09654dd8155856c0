import { join } from 'node:path';
import { tailOf } from '../../disk/head-and-tail.ts';
import { type Environment, homeOf } from '../../runtime/environment.ts';
import { asString } from '../../text/json.ts';
import { isJustWritten } from '../shared/prompt-history.ts';

/** Only version 1 needs this. Version 2 gives the user's shell none of the agent's variables. */
export function typedCommand(env: Environment, now: number): string | undefined {
  const state = env.XDG_STATE_HOME || join(homeOf(env), '.local', 'state');
  const path = join(state, 'opencode', 'prompt-history.jsonl');
  const last = isJustWritten(path, now) ? tailOf(path).at(-1) : undefined;
  return last?.mode === 'shell' ? asString(last.input) : undefined;
}
