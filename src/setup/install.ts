// What `init`, `uninstall` and `guard on|off` do to the hosts' files.

import type { FinishStep } from '../config/config.ts';
import type { Context } from '../context.ts';
import type { SetupScope } from '../hosts/contract/setup.ts';
import { HOSTS } from '../hosts/list.ts';
import type { Environment } from '../runtime/environment.ts';
import { Failure } from '../runtime/failure.ts';
import type { Store } from '../store/store.ts';
import { applyingIn } from '../user-commands/scope.ts';
import type { Client } from './client.ts';
import { findClient, isInstalled, isTooOld, knowsEvent } from './client.ts';
import { applyEdit, planDetach, planFeature, type SettingsEdit } from './edits.ts';
import type { HookFile } from './hook-files.ts';
import {
  type AttachedHookFile,
  type AttachedHookFiles,
  attachedAmong,
  findAttachedHookFiles,
  hookFileOf,
  hostsNamed,
  knownHookFiles,
  readHookFile,
  setupPlaceOf,
  tryEach,
} from './hook-files.ts';
import { installLauncher, removeLauncher } from './launcher.ts';
import { makeFolder } from './settings-io.ts';

export interface SetupOptions {
  host?: string[];
  project?: boolean;
  dryRun?: boolean;
}

export interface FileResult extends SettingsEdit {
  /** Where the earlier text is kept, if an existing file was changed. */
  backup: string | undefined;
}

export interface SetupResult {
  /** The edits that were made, or in a dry run only planned. */
  results: FileResult[];
  /** For each file that could not be read or edited, the cause and the next step. */
  failures: string[];
}

function applyUnlessDryRun(store: Store, edit: SettingsEdit, dryRun = false): FileResult {
  return { ...edit, backup: dryRun ? undefined : applyEdit(store, edit) };
}

function editAttached(
  store: Store,
  attached: AttachedHookFiles,
  plan: (store: Store, file: AttachedHookFile) => SettingsEdit,
  dryRun?: boolean,
): SetupResult {
  const { results, failures } = tryEach(attached.files, (file) => applyUnlessDryRun(store, plan(store, file), dryRun));
  return { results, failures: [...attached.failures, ...failures] };
}

/**
 * The hook at the end of a turn is installed only when a `finish` step needs it.
 * The user's own hooks serve every project, and a project's hooks only that one.
 */
export function needsFinish(steps: FinishStep[], scope: SetupScope, root: string): boolean {
  return (scope === 'user' ? steps : applyingIn(root, steps)).length > 0;
}

/** The client that reads a file of the user's own settings. Throws if it is so old that any hook of ours could harm it. */
function clientReading({ host, setup, path }: HookFile, env: Environment): Client | undefined {
  const client = setup.format.kind === 'shared' ? findClient(setup, env) : undefined;
  if (!client || !isTooOld(client, setup)) return client;
  throw new Failure(
    `${host.title} ${client.version} is too old for dogear's hooks, so ${path} was left as it is. Install ${setup.minimumVersion} or later, or remove any earlier hooks with \`dogear uninstall --host ${host.name}\`.`,
  );
}

export async function installHooks(
  context: Context,
  { host: names, project, dryRun }: SetupOptions,
): Promise<SetupResult> {
  const { store, config } = context;
  const hosts = names ? hostsNamed(names) : HOSTS;
  const candidates = await Promise.all(hosts.map((host) => hookFileOf(host, project ? 'project' : 'user', context)));
  const files = candidates.filter(({ setup }) => names || isInstalled(setup, context.env));
  if (files.length === 0) {
    const choices = HOSTS.map(({ name }) => name).join('|');
    throw new Failure(`No coding agent was found. Install one, or name it: dogear init --host ${choices}`);
  }

  // The launcher comes first: a running client may pick up a new hook at once.
  if (!dryRun) await installLauncher(store, context.env);
  return tryEach(files, (file) => {
    const client = clientReading(file, context.env);
    const finish = needsFinish(config.finish, file.scope, context.project.root);
    const edit = planFeature(store, readHookFile(file), 'finish', finish, (hook) => knowsEvent(client, hook));
    const result = applyUnlessDryRun(store, edit, dryRun);
    const folder = project && file.setup.projectFolder?.(setupPlaceOf(context));
    if (folder && !dryRun) makeFolder(folder);
    return result;
  });
}

export async function uninstallHooks(
  context: Context,
  { host: names, project, dryRun }: SetupOptions,
): Promise<SetupResult> {
  const hosts = names ? hostsNamed(names) : HOSTS;
  const files = project
    ? Promise.all(hosts.map((host) => hookFileOf(host, 'project', context)))
    : knownHookFiles(hosts, context);
  return editAttached(context.store, attachedAmong(await files), planDetach, dryRun);
}

/** Returns false, and leaves the launcher, while any file holds dogear's hooks or cannot be read. */
export async function removeUnusedLauncher(context: Context): Promise<boolean> {
  const { files, failures } = await findAttachedHookFiles(context);
  if (files.length + failures.length > 0) return false;
  removeLauncher(context.store);
  return true;
}

export async function switchGuards(context: Context, on: boolean, dryRun?: boolean): Promise<SetupResult> {
  return editAttached(
    context.store,
    await findAttachedHookFiles(context),
    (store, file) => planFeature(store, file, 'guard', on),
    dryRun,
  );
}
