// https://developers.openai.com/codex/hooks

import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { JsonObject } from '../../text/json.ts';
import { asObject } from '../../text/json.ts';
import type { Diagnostic, HostSetup, Inspection, SetupPlace, SetupScope } from '../contract/setup.ts';
import { blockedByPolicy, eventPattern, systemMessage } from '../shared/setup.ts';
import { type Approval, approvalsIn } from './approval.ts';
import { configFile, requirementsFile } from './config-file.ts';
import { configFolder } from './rollouts.ts';

// Any change to these definitions makes every user approve the hooks again.
const options = { timeout: 30 };
const HOW_TO_APPROVE = 'Start `codex` and trust them when it says "Hooks need review", or type /hooks there.';
const COMPLAINTS: [Approval, string][] = [
  ['unapproved', 'installed, but not approved in Codex'],
  ['changed', 'changed or moved since they were approved in Codex'],
  ['disabled', 'turned off in Codex'],
];

/** In a linked work tree, Codex takes a project's hooks from the main one. */
function file(scope: SetupScope, { env, mainRoot }: SetupPlace): string {
  return join(scope === 'user' ? configFolder(env) : join(mainRoot, '.codex'), 'hooks.json');
}

/** Codex looks for a project's hooks only if the work tree that it runs in has this folder, even an empty one. */
function projectFolder({ root }: SetupPlace): string {
  return join(root, '.codex');
}

function notes(scope: SetupScope): string[] {
  const approval = `Codex runs no hook until you approve it, and \`codex exec\` skips it without a word. ${HOW_TO_APPROVE}`;
  if (scope === 'user') return [approval];
  return [approval, 'Codex must trust this folder too. The file holds a path of this machine, so do not commit it.'];
}

function approvalDiagnostics(path: string, inspection: Inspection, states: JsonObject): Diagnostic[] {
  // Codex resolves links in CODEX_HOME, and names an approval by the result.
  const spellings = [path, join(realpathSync(dirname(path)), basename(path))];
  const settings = inspection.readSettings(path);
  const named = spellings.find((spelling) => Object.keys(states).some((key) => key.startsWith(`${spelling}:`))) ?? path;
  const approvals = approvalsIn(named, settings, states);
  const problems = COMPLAINTS.flatMap(([state, words]): Diagnostic[] => {
    const events = approvals.flatMap(([event, approval]) => (approval === state ? event : []));
    return events.length
      ? [{ level: 'problem', message: `hooks ${words}: ${events.join(', ')}`, fix: HOW_TO_APPROVE }]
      : [];
  });
  return problems.length ? problems : [{ level: 'ok', message: 'hooks approved in Codex' }];
}

function inspect(inspection: Inspection): Diagnostic[] {
  const requirements = requirementsFile();
  if (requirements.config.allow_managed_hooks_only === true)
    return [blockedByPolicy('`allow_managed_hooks_only`', requirements.path)];
  const { path: configPath, config, fault } = configFile(inspection.env);
  if (fault) {
    const message = `${configPath} is ${fault}, so the hooks' approval cannot be checked`;
    return [{ level: 'problem', message, fix: 'Correct the file.' }];
  }
  const features = asObject(config.features);
  // `codex_hooks` is the feature's earlier name.
  if (features.hooks === false || features.codex_hooks === false)
    return [
      { level: 'problem', message: `[features] in ${configPath} turns every hook off`, fix: 'Remove `hooks = false`.' },
    ];
  const states = asObject(asObject(config.hooks).state);
  return inspection.files.flatMap((path) => approvalDiagnostics(path, inspection, states));
}

/** A plugin is listed as `<name>@<marketplace>`. */
function pluginEnabledIn({ env }: Inspection): string | undefined {
  const { path, config } = configFile(env);
  const plugins = Object.entries(asObject(config.plugins));
  return plugins.some(([id, plugin]) => id.startsWith('dogear@') && asObject(plugin).enabled !== false)
    ? path
    : undefined;
}

export const setup: HostSetup = {
  program: 'codex',
  // In earlier releases SessionStart waits for the next prompt: https://github.com/openai/codex/issues/28736
  minimumVersion: '0.145.0',
  configFolder,
  file,
  projectFolder,
  format: {
    kind: 'shared',
    readsComments: false,
    hooks: [
      { event: 'PreCompact', options },
      { event: 'SessionStart', options },
      // Codex allows SessionEnd no more than 3 seconds.
      { event: 'SessionEnd', options: { timeout: 3 } },
      { event: 'PreToolUse', feature: 'guard', options },
      { event: 'Stop', feature: 'finish', options },
      // Interrupt replaces Stop on an aborted turn. Codex allows it no more than 3 seconds, and warns of a higher timeout.
      { event: 'Interrupt', feature: 'finish', since: '0.150.0', options: { timeout: 3 } },
    ],
  },
  blocksOnFailure: false,
  launcherNotice: {
    reply: systemMessage,
    always: eventPattern('SessionStart'),
    oncePerSession: eventPattern('PreToolUse', 'Stop'),
  },
  windowsShell: 'powershell',
  notes,
  pluginEnabledIn,
  inspect,
};
