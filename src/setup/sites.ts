import { existsSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { projectAt } from '../disk/project.ts';
import { Failure } from '../failure.ts';
import type { Environment, Host } from '../hosts/contract/host.ts';
import type { HostSetup, SetupPlace, SetupScope } from '../hosts/contract/setup.ts';
import { HOSTS } from '../hosts/list.ts';
import { allInstallRecords } from './install-records.ts';

/** A file of a host in which our hooks are, or could be. */
export interface Site {
  host: Host;
  setup: HostSetup;
  scope: SetupScope;
  path: string;
}

export function currentPlace(): SetupPlace {
  return { env: process.env, root: projectAt(process.cwd()).root };
}

export function hostsNamed(names: string[]): Host[] {
  return [...new Set(names)].map((name) => {
    const host = HOSTS.find((candidate) => candidate.name === name);
    if (host) return host;
    throw new Failure(`There is no host "${name}". Choose from: ${HOSTS.map((known) => known.name).join(', ')}.`);
  });
}

export function clientPath(setup: HostSetup, env: Environment): string | undefined {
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

export async function siteOf(host: Host, scope: SetupScope, place: SetupPlace): Promise<Site> {
  const setup = await host.setup();
  return { host, setup, scope, path: setup.file(scope, place) };
}

function distinct(sites: Site[]): Site[] {
  return sites.filter((site, index) => sites.findIndex(({ path }) => path === site.path) === index);
}

/** The files whose hooks run in this project. In the home folder, the two scopes can be one file. */
export async function sitesHere(host: Host, place: SetupPlace): Promise<Site[]> {
  return distinct([await siteOf(host, 'user', place), await siteOf(host, 'project', place)]);
}

/** Those, and every other file that `init` has written to. */
export async function knownSites(hosts: Host[], place: SetupPlace): Promise<Site[]> {
  const receipts = allInstallRecords();
  const sites: Site[] = [];
  for (const host of hosts) {
    const setup = await host.setup();
    const elsewhere = receipts.filter((receipt) => receipt.host === host.name);
    sites.push(
      ...(await sitesHere(host, place)),
      ...elsewhere.map(({ scope, path }) => ({ host, setup, scope, path })),
    );
  }
  return distinct(sites);
}
