import { join, resolve } from 'node:path';
import { readText } from '../../disk/files.ts';
import { expandHome } from '../../disk/real-path.ts';
import type { Environment } from '../../runtime/environment.ts';
import { homeOf } from '../../runtime/environment.ts';
import { asObject, asString, parseJson } from '../../text/json.ts';

function expanded(path: string, env: Environment): string {
  return resolve(expandHome(path, homeOf(env)));
}

export function configFolder(env: Environment): string {
  return expanded(env.QWEN_HOME || '~/.qwen', env);
}

/** Holds the transcripts and the shell histories. */
export function runtimeFolder(env: Environment): string {
  const settings = asObject(parseJson(readText(join(configFolder(env), 'settings.json')) ?? ''));
  const moved = env.QWEN_RUNTIME_DIR || asString(asObject(settings.advanced).runtimeOutputDir);
  return moved ? expanded(moved, env) : configFolder(env);
}
