// https://docs.github.com/en/copilot/reference/hooks-reference

import { join } from 'node:path';
import { asObject, asObjects, parseJson } from '../../text/json.ts';
import { isWindowsPath, shellQuote } from '../../text/shell-quote.ts';
import type { Diagnostic, Feature, HostSetup, Inspection, Invocation } from '../contract/setup.ts';
import { forPlatform, hooksTurnedOff, managedHooksOnly, runsOurHook } from '../shared/setup.ts';
import { configFolder } from './folders.ts';
import { timelineLine } from './hooks.ts';

const OPTIONAL_EVENTS: [Feature, string][] = [
  ['guard', 'preToolUse'],
  ['finish', 'agentStop'],
];

/** Runs `command` only if this session's brief is due, so that an ordinary tool call starts no Node. */
function whenDue({ command, dueMarkers }: Invocation): string {
  const markers = join(dueMarkers, 'copilot-');
  if (isWindowsPath(markers)) {
    // PowerShell takes curly apostrophes for quotes, and brackets in a path for a wildcard.
    const pattern = markers.replace(/['‘’‚‛]/g, '$&$&').replace(/[[\]`]/g, '`$&');
    return `if (Test-Path '${pattern}*') { ${command} }`;
  }
  return [
    `set -- ${shellQuote(markers)}*`,
    '[ -e "$1" ] || exit 0',
    'payload=$(cat)',
    `for marker; do case $payload in *"\\"\${marker##*/copilot-}\\""*) printf %s "$payload" | ${command}; break;; esac; done`,
  ].join('; ');
}

function content(invocation: Invocation, features: Feature[]): string {
  const { command } = invocation;
  const running = (line: string): object[] => [{ type: 'command', command: line, timeoutSec: 30 }];
  const optional = OPTIONAL_EVENTS.filter(([feature]) => features.includes(feature));
  const hooks = {
    sessionStart: running(command),
    sessionEnd: running(command),
    preCompact: running(command),
    userPromptSubmitted: running(whenDue(invocation)),
    postToolUse: running(whenDue(invocation)),
    postToolUseFailure: running(whenDue(invocation)),
    ...Object.fromEntries(optional.map(([, event]) => [event, running(command)])),
  };
  return `${JSON.stringify({ version: 1, hooks }, undefined, 2)}\n`;
}

function featuresIn(text: string): Feature[] | undefined {
  const hooks = asObject(asObject(parseJson(text.trim())).hooks);
  const handlers = Object.values(hooks).flatMap(asObjects);
  const isOurs = handlers.length > 0 && handlers.every(({ command }) => runsOurHook(command, 'copilot'));
  return isOurs
    ? [...new Set(OPTIONAL_EVENTS.flatMap(([feature, event]) => (event in hooks ? feature : [])))]
    : undefined;
}

function inspect({ env, root, readSettings }: Inspection): Diagnostic[] {
  const byPrecedence = [
    join(root, '.github', 'copilot', 'settings.local.json'),
    join(root, '.github', 'copilot', 'settings.json'),
    join(configFolder(env), 'settings.json'),
  ];
  const managed = forPlatform({
    darwin: '/Library/Application Support/GitHubCopilot',
    win32: 'C:\\Program Files\\GitHubCopilot',
    other: '/etc/github-copilot',
  });
  return [
    ...hooksTurnedOff(byPrecedence, readSettings),
    ...managedHooksOnly([join(managed, 'managed-settings.json')], readSettings),
  ];
}

export const setup: HostSetup = {
  program: 'copilot',
  // The release in which the last of our hooks, userPromptSubmitted, learned to add context.
  minimumVersion: '1.0.65',
  configFolder,
  file: (scope, { env, root }) =>
    join(scope === 'user' ? configFolder(env) : join(root, '.github'), 'hooks', 'dogear.json'),
  format: { kind: 'own', content, featuresIn },
  // A preToolUse hook that fails denies the tool.
  blocksOnFailure: true,
  // A payload does not name its event. These fields are those of sessionStart and preCompact, and of a tool call.
  launcherNotice: { reply: timelineLine, always: '"(source|trigger)":', oncePerSession: '"toolName":' },
  windowsShell: 'powershell',
  notes: (scope) =>
    scope === 'project'
      ? [
          'Copilot CLI runs these hooks only in a folder that you have trusted.',
          'The file holds a path of this machine, so keep .github/hooks/dogear.json out of git.',
        ]
      : [],
  inspect,
};
