import { join } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { readTextFile } from '../../disk/text-file.ts';
import type { Environment } from '../../runtime/environment.ts';
import type { JsonObject } from '../../text/json.ts';
import { configFolder } from './rollouts.ts';

interface ConfigFile {
  path: string;
  /** Empty when the file is missing or does not parse. */
  config: JsonObject;
  /** Why it does not parse. The parser's own message quotes the file, which can hold keys. */
  fault?: string;
}

export function configFile(env: Environment): ConfigFile {
  return tomlFile(join(configFolder(env), 'config.toml'));
}

/** An administrator's policy. */
export function requirementsFile(): ConfigFile {
  const folder = process.platform === 'win32' ? 'C:\\ProgramData\\OpenAI\\Codex' : '/etc/codex';
  return tomlFile(join(folder, 'requirements.toml'));
}

function tomlFile(path: string): ConfigFile {
  const file = readTextFile(path);
  if ('skipped' in file) return { path, config: {}, fault: file.skipped === 'missing' ? undefined : file.skipped };
  try {
    return { path, config: parse(file.text, { integersAsBigInt: 'asNeeded' }) };
  } catch (error) {
    if (error instanceof TomlError) return { path, config: {}, fault: `not valid TOML at line ${error.line}` };
    throw error;
  }
}
