import { existsSync } from 'node:fs';
import { ago } from '../../brief/notation.ts';
import type { FinishStep } from '../../config/config.ts';
import type { Context } from '../../context.ts';
import type { Host } from '../../hosts/contract/host.ts';
import type { Diagnostic, SetupPlace } from '../../hosts/contract/setup.ts';
import { lastActivity } from '../../store/activity.ts';
import type { Store } from '../../store/store.ts';
import type { JsonObject } from '../../text/json.ts';
import { findClient, isInstalled } from '../client.ts';
import { isNeeded, planAttach, type SettingsEdit } from '../edits.ts';
import { hookCommand } from '../hook-command.ts';
import {
  type AttachedHookFile,
  attachedAmong,
  forkSharing,
  hookFileOf,
  hookFilesHere,
  setupPlaceOf,
  tryEach,
  whyIgnored,
} from '../hook-files.ts';
import { needsFinish } from '../install.ts';
import { valueOfText } from '../json-tree.ts';
import { readExact } from '../settings-io.ts';
import { hookedEvents } from '../shared-settings.ts';
import { eventDiagnostics, versionDiagnostic } from './client.ts';
import { probe } from './probe.ts';

interface HostHealth {
  attached: boolean;
  diagnostics: Diagnostic[];
}

function initHint(host: Host, scope?: string): string {
  return `Run \`dogear init --host ${host.name}${scope === 'project' ? ' --project' : ''}\`.`;
}

function readSettings(path: string): JsonObject {
  try {
    return valueOfText(readExact(path) ?? '');
  } catch {
    return {};
  }
}

function missingEvents({ file, text = '' }: SettingsEdit): string[] {
  if (file.setup.format.kind === 'own') return [];
  const present = hookedEvents(file.text ?? '', file.host.name);
  return hookedEvents(text, file.host.name).filter((event) => !present.includes(event));
}

function hookFileDiagnostic(store: Store, file: AttachedHookFile, place: SetupPlace): Diagnostic {
  const { host, scope, path, features } = file;
  const ignored = whyIgnored(file);
  if (ignored) return { level: 'problem', message: ignored };
  const folder = scope === 'project' && file.setup.projectFolder?.(place);
  if (folder && !existsSync(folder)) {
    const message = `${host.title} reads ${path} only if this work tree has the folder ${folder}`;
    return { level: 'problem', message, fix: initHint(host, scope) };
  }
  const edit = planAttach(store, file);
  if (isNeeded(edit)) {
    const missing = missingEvents(edit).join(' and ');
    const state = missing ? `incomplete, with none for ${missing}` : 'out of date or set up for another DOGEAR_HOME';
    return { level: 'problem', message: `the hooks in ${path} are ${state}`, fix: initHint(host, scope) };
  }
  return { level: 'ok', message: `hooks installed in ${path}${features.map((name) => `, with ${name}`).join('')}` };
}

function finishDiagnostics(
  { scope, path, features }: AttachedHookFile,
  steps: FinishStep[],
  root: string,
  fix: string,
): Diagnostic[] {
  const needed = needsFinish(steps, scope, root);
  if (needed === features.includes('finish')) return [];
  return needed
    ? [{ level: 'problem', message: `your configuration has "finish", but ${path} has no hook for it`, fix }]
    : [{ level: 'warning', message: `${path} runs a hook after every turn, and no "finish" setting needs it`, fix }];
}

function activityDiagnostics(host: Host, { store, clock }: Context): Diagnostic[] {
  const { ranAt, error: problem } = lastActivity(store, host.name);
  const seen: Diagnostic = ranAt
    ? { level: 'ok', message: `last seen running ${ago(clock, ranAt, clock.now())}` }
    : {
        level: 'warning',
        message: 'installed, but not yet seen running',
        fix: `Start a session and send a prompt. If this stays, a flag or a policy keeps ${host.title} from running hooks.`,
      };
  if (!problem) return [seen];
  return [
    seen,
    { level: 'warning', message: `last problem, ${ago(clock, problem.at, clock.now())}: ${problem.message}` },
  ];
}

async function noHooks(host: Host, context: Context): Promise<Diagnostic> {
  const fork = await forkSharing(await hookFileOf(host, 'user', context), context);
  if (!fork) return { level: 'warning', message: 'no hooks', fix: initHint(host) };
  return {
    level: 'warning',
    message: `no hooks of its own, because its folder is set to ${fork.title}'s`,
    fix: 'Unset the variable that points there, and run `dogear init`.',
  };
}

/** Gives no diagnostics for a host that is not installed. */
export async function checkHost(host: Host, context: Context): Promise<HostHealth> {
  const { store, config } = context;
  const place = setupPlaceOf(context);
  const setup = await host.setup();
  const { files, failures: unreadable } = attachedAmong(await hookFilesHere(host, context));
  const { results: diagnostics, failures } = tryEach(files, (file) => hookFileDiagnostic(store, file, place));
  diagnostics.push(...[...unreadable, ...failures].map((message): Diagnostic => ({ level: 'problem', message })));

  const inspection = { ...place, files: files.map(({ path }) => path), readSettings };
  const plugin = setup.pluginEnabledIn?.(inspection);
  if (plugin) diagnostics.push({ level: 'ok', message: `plugin enabled in ${plugin}` });
  const [first] = files;
  if (!first && !plugin) {
    if (isInstalled(setup, place.env)) diagnostics.push(await noHooks(host, context));
    return { attached: false, diagnostics };
  }
  const { finish } = config;
  const client = findClient(setup, place.env);
  diagnostics.push(...files.flatMap((file) => finishDiagnostics(file, finish, place.root, initHint(host, file.scope))));
  // The command is rebuilt, never read from the file: a project's settings can come with a cloned repository.
  if (first)
    diagnostics.push(
      probe(hookCommand(host.name, setup, store.paths.launcher), setup, place, initHint(host, first.scope)),
    );
  else if (needsFinish(finish, 'project', place.root))
    diagnostics.push({
      level: 'problem',
      message: 'your configuration has "finish", but the plugin has no hook for it',
      fix: initHint(host),
    });
  diagnostics.push(
    ...((await setup.inspect?.(inspection)) ?? []),
    ...files.flatMap((file) => eventDiagnostics(file, client, initHint(host, file.scope))),
    ...(client ? [versionDiagnostic(client, setup)] : []),
    ...activityDiagnostics(host, context),
  );
  return { attached: true, diagnostics };
}
