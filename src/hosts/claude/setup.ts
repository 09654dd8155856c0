// https://code.claude.com/docs/en/hooks and https://code.claude.com/docs/en/settings

import { join } from 'node:path';
import { asObject } from '../../text/json.ts';
import type { HostSetup, Inspection, SetupPlace, SetupScope } from '../contract/setup.ts';
import { hooksTurnedOff } from '../shared/setup.ts';
import { configFolder } from './folders.ts';

const options = { timeout: 30 };

// The command holds a path of this machine, so it stays out of the project's shared settings.json.
function file(scope: SetupScope, { env, root }: SetupPlace): string {
  return scope === 'user' ? join(configFolder(env), 'settings.json') : join(root, '.claude', 'settings.local.json');
}

function byPrecedence(place: SetupPlace): string[] {
  return [file('project', place), join(place.root, '.claude', 'settings.json'), file('user', place)];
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
      { event: 'SessionStart', options },
      { event: 'PreToolUse', feature: 'guard', options },
      { event: 'Stop', feature: 'finish', options },
      { event: 'StopFailure', feature: 'finish', options },
    ],
  },
  blocksOnFailure: false,
  windowsShell: 'bash',
  notes: (scope) => (scope === 'project' ? ["These hooks run when Claude Code starts in the project's root."] : []),
  pluginEnabledIn,
  inspect: (inspection) => hooksTurnedOff(byPrecedence(inspection), inspection.readSettings),
};
