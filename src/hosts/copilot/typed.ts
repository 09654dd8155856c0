import { join } from 'node:path';
import { readText } from '../../disk/files.ts';
import type { Environment } from '../../runtime/environment.ts';
import { asObject, parseJson } from '../../text/json.ts';
import { afterBang, isJustWritten } from '../shared/prompt-history.ts';
import { configFolder } from './folders.ts';

/** The newest entry is the first. */
export function typedCommand(env: Environment, now: number): string | undefined {
  const path = join(configFolder(env), 'command-history-state.json');
  if (!isJustWritten(path, now)) return undefined;
  const { commandHistory } = asObject(parseJson(readText(path) ?? ''));
  return Array.isArray(commandHistory) ? afterBang(commandHistory[0]) : undefined;
}
