// Just enough of config.toml, in the layout that Codex writes: tables headed `[prefix]` or `[prefix."key"]`.
import { join } from 'node:path';
import { readText } from '../../disk/files.ts';
import { asString, parseJson } from '../../text/json.ts';
import type { Environment } from '../contract/host.ts';
import { configFolder } from './rollouts.ts';

export function configFile(env: Environment): { path: string; config: string } {
  const path = join(configFolder(env), 'config.toml');
  return { path, config: readText(path) ?? '' };
}

export function tablesIn(config: string, prefix: string): { key?: string; lines: string }[] {
  return config.split(/^[ \t]*\[/m).flatMap((lines) => {
    const [, name, quoted] = /^([\w.]+?)(?:\.(".*"|'.*'))?\]/.exec(lines) ?? [];
    if (name !== prefix) return [];
    return { key: quoted?.startsWith('"') ? asString(parseJson(quoted)) : quoted?.slice(1, -1), lines };
  });
}

/** The lines of one table; none if there is no such table. */
export function tableIn(config: string, prefix: string, key?: string): string {
  return tablesIn(config, prefix).find((table) => table.key === key)?.lines ?? '';
}

export function isTurnedOff(lines: string): boolean {
  return /^[ \t]*enabled *= *false/m.test(lines);
}
