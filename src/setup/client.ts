// The host's own program: whether it is installed, and in which version.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { filesOnPath } from '../disk/programs.ts';
import type { HostSetup, SharedHook } from '../hosts/contract/setup.ts';
import type { Environment } from '../runtime/environment.ts';
import { isAtLeast } from '../text/versions.ts';

function clientPath(setup: HostSetup, env: Environment): string | undefined {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return filesOnPath(env, ...endings.map((ending) => setup.program + ending))[0];
}

export function isInstalled(setup: HostSetup, env: Environment): boolean {
  return existsSync(setup.configFolder(env)) || clientPath(setup, env) !== undefined;
}

export interface Client {
  path: string;
  /** Undefined when the program does not tell it. */
  version: string | undefined;
}

/** The client on PATH. One inside an editor or a desktop app is not there, so a missing program is no problem. */
export function findClient(setup: HostSetup, env: Environment): Client | undefined {
  const path = clientPath(setup, env);
  if (!path) return undefined;
  // On Windows, npm installs a client as a .cmd script, which only a shell can start.
  const shell = process.platform === 'win32';
  const { stdout } = spawnSync(shell ? `"${path}"` : path, ['--version'], {
    shell,
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    timeout: 15_000,
  });
  return { path, version: /\b\d+\.\d+\.\d+/.exec(stdout)?.[0] };
}

/** An event that came after the host's minimum version is safe only in a client that is seen to have it. */
export function knowsEvent(client: Client | undefined, { since, presumed }: SharedHook): boolean {
  if (since === undefined) return true;
  return client?.version === undefined ? presumed === true : isAtLeast(client.version, since);
}

export function isTooOld({ version }: Client, setup: HostSetup): boolean {
  return version !== undefined && !isAtLeast(version, setup.minimumVersion);
}
