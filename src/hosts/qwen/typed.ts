import { join } from 'node:path';
import { listFolder, modifiedAtOf, readText } from '../../disk/files.ts';
import type { Environment } from '../../runtime/environment.ts';
import { asString, parseJson } from '../../text/json.ts';
import { isJustWritten } from '../shared/prompt-history.ts';
import { runtimeFolder } from './folders.ts';

/** Each project has a history of its shell mode alone, which is a JSON list of commands. */
export function typedCommand(env: Environment, now: number): string | undefined {
  const projects = join(runtimeFolder(env), 'tmp');
  const [newest] = listFolder(projects)
    .map((name) => join(projects, name, 'shell_history'))
    .filter((path) => isJustWritten(path, now))
    .sort((a, b) => (modifiedAtOf(b) ?? 0) - (modifiedAtOf(a) ?? 0));
  const commands = newest && parseJson(readText(newest) ?? '');
  return Array.isArray(commands) ? asString(commands.at(-1)) : undefined;
}
