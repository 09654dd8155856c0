// docs/extensions.md and docs/security.md in pi's package.
import { dirname, join, resolve } from 'node:path';
import type { Diagnostic, HostSetup, Inspection } from '../contract/setup.ts';
import { pluginFile } from '../shared/plugin/file.ts';
import extension from './extension/index.ts?bundle';
import { agentFolder } from './folders.ts';

const file: HostSetup['file'] = (scope, { env, root }) =>
  join(scope === 'user' ? agentFolder(env) : join(root, '.pi'), 'extensions', 'dogear.js');

/** The saved decision for the nearest folder counts, and without one the default. */
function isTrusted({ env, root, readSettings }: Inspection): boolean {
  const saved = readSettings(join(agentFolder(env), 'trust.json'));
  for (let folder = resolve(root); ; folder = dirname(folder)) {
    const decision = saved[folder];
    if (typeof decision === 'boolean') return decision;
    if (folder === dirname(folder))
      return readSettings(join(agentFolder(env), 'settings.json')).defaultProjectTrust === 'always';
  }
}

function inspect(inspection: Inspection): Diagnostic[] {
  if (inspection.files.includes(file('user', inspection)) || isTrusted(inspection)) return [];
  const message = "pi loads a project's extension only once you trust the project, and no such decision is saved";
  return [{ level: 'warning', message, fix: 'Run `/trust` in pi.' }];
}

export const setup: HostSetup = {
  program: 'pi',
  // The first release that compacts in the middle of a turn, and runs `context` before the request that follows.
  minimumVersion: '0.84.4',
  configFolder: agentFolder,
  file,
  format: pluginFile('pi', extension),
  blocksOnFailure: false,
  launcherNotice: { reply: (notice) => ({ notice, failed: true }), oncePerSession: '"event":' },
  windowsShell: 'cmd',
  notes: (scope) => [
    'If pi is running, type `/reload` in it.',
    ...(scope === 'project'
      ? [
          "pi loads the extension only if you start it in the project's root, and trust the project.",
          'The extension holds a path of this machine, so keep it out of version control.',
        ]
      : []),
  ],
  inspect,
};
