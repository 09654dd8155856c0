import { join } from 'node:path';
import { tailOf } from '../../disk/head-and-tail.ts';
import { homeOf } from '../../runtime/environment.ts';
import { asString } from '../../text/json.ts';
import type { HostTranscripts } from '../contract/transcripts.ts';
import { isJustWritten } from '../shared/prompt-history.ts';

/** Only version 1 needs this. Version 2 gives the user's shell none of the agent's variables. */
export function typedCommandIn(stateFolder: string): HostTranscripts['typedCommand'] {
  return (env, now) => {
    const state = env.XDG_STATE_HOME || join(homeOf(env), '.local', 'state');
    const path = join(state, stateFolder, 'prompt-history.jsonl');
    const last = isJustWritten(path, now) ? tailOf(path).at(-1) : undefined;
    return last?.mode === 'shell' ? asString(last.input) : undefined;
  };
}
