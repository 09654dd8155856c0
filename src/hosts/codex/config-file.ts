import { join } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { readText } from '../../disk/files.ts';
import type { Environment } from '../../runtime/environment.ts';
import type { JsonObject } from '../../text/json.ts';
import { configFolder } from './rollouts.ts';

interface ConfigFile {
  path: string;
  /** Empty when the file is missing or does not parse. */
  config: JsonObject;
  /** The number of the line at which parsing failed. The parser's own message quotes the file, which can hold keys. */
  badLine?: number;
}

export function configFile(env: Environment): ConfigFile {
  const path = join(configFolder(env), 'config.toml');
  try {
    return { path, config: parse(readText(path) ?? '', { integersAsBigInt: 'asNeeded' }) };
  } catch (error) {
    if (error instanceof TomlError) return { path, config: {}, badLine: error.line };
    throw error;
  }
}
