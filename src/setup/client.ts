// The host's own program: whether it is installed, and in which version.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Diagnostic, HostSetup } from '../hosts/contract/setup.ts';
import type { Environment } from '../runtime/environment.ts';
import { isAtLeast } from '../text/versions.ts';

function clientPath(setup: HostSetup, env: Environment): string | undefined {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return (env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .flatMap((folder) => endings.map((ending) => join(folder, setup.program + ending)))
    .find((path) => existsSync(path) && statSync(path).isFile());
}

export function isInstalled(setup: HostSetup, env: Environment): boolean {
  return existsSync(setup.configFolder(env)) || clientPath(setup, env) !== undefined;
}

/** A client inside an editor or a desktop app is not on PATH, so a missing program is no problem. */
export function clientVersion(setup: HostSetup, env: Environment): Diagnostic[] {
  const path = clientPath(setup, env);
  if (!path) return [];
  // On Windows, npm installs a client as a .cmd script, which only a shell can start.
  const shell = process.platform === 'win32';
  const { stdout } = spawnSync(shell ? `"${path}"` : path, ['--version'], {
    shell,
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    timeout: 15_000,
  });
  const version = /\b\d+\.\d+\.\d+/.exec(stdout)?.[0];
  const fix = `Install ${setup.program} ${setup.minimumVersion} or later.`;
  if (!version) return [{ level: 'warning', message: `${path} does not tell its version`, fix }];
  if (!isAtLeast(version, setup.minimumVersion)) {
    return [{ level: 'problem', message: `version ${version} is too old to deliver a brief`, fix }];
  }
  return [{ level: 'ok', message: `version ${version}` }];
}
