import type { Context } from '../context.ts';
import type { Host } from '../hosts/contract/host.ts';
import type { Feature, HostSetup, SetupPlace, SetupScope } from '../hosts/contract/setup.ts';
import { HOSTS, hostNamed } from '../hosts/list.ts';
import { Failure } from '../runtime/failure.ts';
import { allInstallRecords } from './install-records.ts';
import { BadSettings, hasComments } from './json-tree.ts';
import { readExact } from './settings-io.ts';
import { hookedEvents } from './shared-settings.ts';

/** A host's file that holds dogear's hooks, or could hold them. */
export interface HookFile {
  host: Host;
  setup: HostSetup;
  scope: SetupScope;
  path: string;
}

/** A hook file with its present content. */
export interface HookFileState extends HookFile {
  /** Undefined when there is no file. */
  text: string | undefined;
  /** Undefined when dogear is not attached. */
  features: Feature[] | undefined;
}

export interface AttachedHookFile extends HookFileState {
  features: Feature[];
}

export interface AttachedHookFiles {
  files: AttachedHookFile[];
  /** For each file that could not be read, the cause and the next step. */
  failures: string[];
}

export function hostsNamed(names: string[]): Host[] {
  return [...new Set(names)].map((name) => {
    const host = hostNamed(name);
    if (host) return host;
    throw new Failure(`There is no host "${name}". Choose from: ${HOSTS.map((known) => known.name).join(', ')}.`);
  });
}

export function setupPlaceOf({ env, project }: Context): SetupPlace {
  return { env, root: project.root, mainRoot: project.mainRoot };
}

export async function hookFileOf(host: Host, scope: SetupScope, context: Context): Promise<HookFile> {
  const setup = await host.setup();
  return { host, setup, scope, path: setup.file(scope, setupPlaceOf(context)) };
}

function distinct(files: HookFile[]): HookFile[] {
  return files.filter((file, index) => files.findIndex(({ path }) => path === file.path) === index);
}

/** The fork of this file's host whose own file it is, as when the host's variable points at the fork's folder. */
export async function forkSharing({ host, scope, path }: HookFile, context: Context): Promise<Host | undefined> {
  for (const fork of HOSTS.filter(({ forkOf }) => forkOf === host))
    if ((await hookFileOf(fork, scope, context)).path === path) return fork;
  return undefined;
}

/** The files whose hooks run in this project. In the home folder, the two scopes can be one file. */
export async function hookFilesHere(host: Host, context: Context): Promise<HookFile[]> {
  const [user, project] = [await hookFileOf(host, 'user', context), await hookFileOf(host, 'project', context)];
  return (await forkSharing(user, context)) ? [project] : distinct([user, project]);
}

/** The files whose hooks run in this project, and every other file that `init` has written to. */
export async function knownHookFiles(hosts: Host[], context: Context): Promise<HookFile[]> {
  const records = allInstallRecords(context.store);
  const files: HookFile[] = [];
  for (const host of hosts) {
    const setup = await host.setup();
    const elsewhere = records.filter((record) => record.host === host.name);
    files.push(
      ...(await hookFilesHere(host, context)),
      ...elsewhere.map(({ scope, path }) => ({ host, setup, scope, path })),
    );
  }
  return distinct(files);
}

/** Turns a `BadSettings` error into a failure that names the file. */
export function namingFile<T>(file: HookFile, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof BadSettings)) throw error;
    throw new Failure(`${file.path}, ${error.message}. The file was left as it is; correct it and try again.`);
  }
}

function featuresIn(text: string, { host, setup: { format } }: HookFile): Feature[] | undefined {
  if (format.kind === 'own') return format.featuresIn(text);
  const events = hookedEvents(text, host.name);
  if (events.length === 0) return undefined;
  return [...new Set(format.hooks.flatMap(({ event, feature }) => (feature && events.includes(event) ? feature : [])))];
}

export function readHookFile(file: HookFile): HookFileState {
  const text = readExact(file.path);
  return { ...file, text, features: text === undefined ? undefined : namingFile(file, () => featuresIn(text, file)) };
}

/** Why the host will not run hooks from this file, though dogear can edit it. */
export function whyIgnored({ host, setup: { format }, path, text = '' }: HookFileState): string | undefined {
  if (format.kind === 'own' || format.readsComments || !hasComments(text)) return undefined;
  return `${path} has comments, so ${host.title} ignores the whole file. Remove them for the hooks to run.`;
}

/** Does the work for every file, so that one broken file does not hold up the rest. */
export function tryEach<File, Result>(
  files: File[],
  work: (file: File) => Result,
): { results: Result[]; failures: string[] } {
  const results: Result[] = [];
  const failures: string[] = [];
  for (const file of files) {
    try {
      results.push(work(file));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      failures.push(error.message);
    }
  }
  return { results, failures };
}

/** Reads the files, and keeps those that hold dogear's hooks. */
export function attachedAmong(files: HookFile[]): AttachedHookFiles {
  const { results, failures } = tryEach(files, readHookFile);
  return { files: results.filter((file): file is AttachedHookFile => file.features !== undefined), failures };
}

/** Wherever dogear is attached: every host, for the user and in any project. */
export async function findAttachedHookFiles(context: Context): Promise<AttachedHookFiles> {
  return attachedAmong(await knownHookFiles(HOSTS, context));
}
