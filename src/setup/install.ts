// What `init`, `uninstall` and `guard on|off` do to the hosts' files.
import type { FinishStep } from '../config/config.ts';
import { loadConfig } from '../config/load.ts';
import { Failure } from '../failure.ts';
import type { SetupPlace, SetupScope } from '../hosts/contract/setup.ts';
import { HOSTS } from '../hosts/list.ts';
import { applyingIn } from '../user-commands/scope.ts';
import { isInstalled } from './client.ts';
import { applyEdit, planDetach, planFeature, type SettingsEdit } from './edits.ts';
import {
  type AttachedHookFile,
  type AttachedHookFiles,
  attachedAmong,
  findAttachedHookFiles,
  hookFileOf,
  hostsNamed,
  knownHookFiles,
  readHookFile,
  tryEach,
} from './hook-files.ts';
import { installLauncher, removeLauncher } from './launcher.ts';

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

function applyUnlessDryRun(edit: SettingsEdit, dryRun = false): FileResult {
  return { ...edit, backup: dryRun ? undefined : applyEdit(edit) };
}

function editAttached(
  attached: AttachedHookFiles,
  plan: (file: AttachedHookFile) => SettingsEdit,
  dryRun?: boolean,
): SetupResult {
  const { results, failures } = tryEach(attached.files, (file) => applyUnlessDryRun(plan(file), dryRun));
  return { results, failures: [...attached.failures, ...failures] };
}

/**
 * The hook at the end of a turn is installed only when a `finish` step needs it.
 * The user's own hooks serve every project, and a project's hooks only that one.
 */
export function needsFinish(steps: FinishStep[], scope: SetupScope, root: string): boolean {
  return (scope === 'user' ? steps : applyingIn(root, steps)).length > 0;
}

export async function installHooks(
  place: SetupPlace,
  { host: names, project, dryRun }: SetupOptions,
): Promise<SetupResult & { configProblems: string[] }> {
  const hosts = names ? hostsNamed(names) : HOSTS;
  const candidates = await Promise.all(hosts.map((host) => hookFileOf(host, project ? 'project' : 'user', place)));
  const files = candidates.filter(({ setup }) => names || isInstalled(setup, place.env));
  if (files.length === 0) {
    const choices = HOSTS.map(({ name }) => name).join('|');
    throw new Failure(`No coding agent was found. Install one, or name it: dogear init --host ${choices}`);
  }

  // The launcher comes first: a running client may pick up a new hook at once.
  if (!dryRun) installLauncher();
  const { config, problems } = await loadConfig(place.root);
  const result = tryEach(files, (file) => {
    const edit = planFeature(readHookFile(file), 'finish', needsFinish(config.finish, file.scope, place.root));
    return applyUnlessDryRun(edit, dryRun);
  });
  return { ...result, configProblems: problems };
}

export async function uninstallHooks(
  place: SetupPlace,
  { host: names, project, dryRun }: SetupOptions,
): Promise<SetupResult> {
  const hosts = names ? hostsNamed(names) : HOSTS;
  const files = project
    ? Promise.all(hosts.map((host) => hookFileOf(host, 'project', place)))
    : knownHookFiles(hosts, place);
  return editAttached(attachedAmong(await files), planDetach, dryRun);
}

/** Returns false, and leaves the launcher, while any file holds dogear's hooks or cannot be read. */
export async function removeUnusedLauncher(place: SetupPlace): Promise<boolean> {
  const { files, failures } = await findAttachedHookFiles(place);
  if (files.length + failures.length > 0) return false;
  removeLauncher();
  return true;
}

export async function switchGuards(place: SetupPlace, on: boolean, dryRun?: boolean): Promise<SetupResult> {
  return editAttached(await findAttachedHookFiles(place), (file) => planFeature(file, 'guard', on), dryRun);
}
