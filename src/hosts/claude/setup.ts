// https://code.claude.com/docs/en/hooks and https://code.claude.com/docs/en/settings

import { join } from 'node:path';
import { listFolder } from '../../disk/files.ts';
import { asObject } from '../../text/json.ts';
import type { Diagnostic, HostSetup, Inspection, SetupPlace, SetupScope } from '../contract/setup.ts';
import { eventPattern, forPlatform, hooksTurnedOff, managedHooksOnly, systemMessage } from '../shared/setup.ts';
import { configFolder } from './folders.ts';

const options = { timeout: 30 };

// The command holds a path of this machine, so it stays out of the project's shared settings.json.
function file(scope: SetupScope, { env, root }: SetupPlace): string {
  return scope === 'user' ? join(configFolder(env), 'settings.json') : join(root, '.claude', 'settings.local.json');
}

function byPrecedence(place: SetupPlace): string[] {
  return [file('project', place), join(place.root, '.claude', 'settings.json'), file('user', place)];
}

/** By precedence: the files in `managed-settings.d` are laid over the main one in the order of their names. */
function managedFiles(): string[] {
  const folder = forPlatform({
    darwin: '/Library/Application Support/ClaudeCode',
    win32: 'C:\\Program Files\\ClaudeCode',
    other: '/etc/claude-code',
  });
  const additions = listFolder(join(folder, 'managed-settings.d')).filter((name) => /^[^.].*\.json$/.test(name));
  return [
    ...additions.reverse().map((name) => join(folder, 'managed-settings.d', name)),
    join(folder, 'managed-settings.json'),
  ];
}

function inspect(inspection: Inspection): Diagnostic[] {
  const managed = managedFiles();
  return [
    ...hooksTurnedOff([...managed, ...byPrecedence(inspection)], inspection.readSettings),
    ...managedHooksOnly(managed, inspection.readSettings),
  ];
}

/** A plugin is listed as `<name>@<marketplace>`. */
function pluginEnabledIn(inspection: Inspection): string | undefined {
  const listings = byPrecedence(inspection).flatMap((path) =>
    Object.entries(asObject(inspection.readSettings(path).enabledPlugins)).map(([id, enabled]) => ({
      id,
      enabled,
      path,
    })),
  );
  const deciding = listings.filter((listing) => listings.find(({ id }) => id === listing.id) === listing);
  return deciding.find(({ id, enabled }) => id.startsWith('dogear@') && enabled === true)?.path;
}

export const setup: HostSetup = {
  program: 'claude',
  // The release that added SessionStart hooks.
  minimumVersion: '1.0.62',
  configFolder,
  file,
  format: {
    kind: 'shared',
    // 2.1.358 skips the whole file, in print mode without a word.
    readsComments: false,
    hooks: [
      { event: 'PreCompact', options },
      // The one hook that has the summary before the brief is due. Every release since the minimum knows the event.
      { event: 'SubagentStop', matcher: '^$', options },
      { event: 'SessionStart', options },
      { event: 'SessionEnd', since: '1.0.85', presumed: true, options: { timeout: 3 } },
      { event: 'PreToolUse', feature: 'guard', options },
      { event: 'Stop', feature: 'finish', options },
      // A release before 2.1.101 ignores the whole file, deny rules included, if it does not know an event.
      { event: 'StopFailure', feature: 'finish', since: '2.1.78', options },
    ],
  },
  blocksOnFailure: false,
  // What PreCompact prints goes to the summariser.
  launcherNotice: {
    reply: systemMessage,
    always: eventPattern('SessionStart'),
    oncePerSession: eventPattern('PreToolUse', 'Stop'),
  },
  windowsShell: 'bash',
  notes: (scope) => (scope === 'project' ? ["These hooks run when Claude Code starts in the project's root."] : []),
  pluginEnabledIn,
  inspect,
};
