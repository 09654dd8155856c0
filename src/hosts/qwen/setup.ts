// https://qwenlm.github.io/qwen-code-docs/en/users/features/hooks/

import { join } from 'node:path';
import type { Environment } from '../../runtime/environment.ts';
import { asObject, asObjects, type JsonObject } from '../../text/json.ts';
import type { Diagnostic, HostSetup, Inspection, SetupPlace, SetupScope } from '../contract/setup.ts';
import { eventPattern, forPlatform, hooksTurnedOff, runsOurHook } from '../shared/setup.ts';
import { configFolder } from './folders.ts';
import { NOTHING } from './slot.ts';

const NAME = 'dogear';
// On Windows the client would choose among cmd.exe, PowerShell and Git Bash by how it was started.
const options = { name: NAME, timeout: 30, ...(process.platform === 'win32' && { shell: 'powershell' }) };

function file(scope: SetupScope, { env, root }: SetupPlace): string {
  return join(scope === 'user' ? configFolder(env) : join(root, '.qwen'), 'settings.json');
}

function systemFile(env: Environment): string {
  const folder = forPlatform({
    darwin: '/Library/Application Support/QwenCode',
    win32: 'C:\\ProgramData\\qwen-code',
    other: '/etc/qwen-code',
  });
  return env.QWEN_CODE_SYSTEM_SETTINGS_PATH || join(folder, 'settings.json');
}

const problem = (message: string, fix: string): Diagnostic => ({ level: 'problem', message, fix });

function switchedOff(path: string, { disabled, ...events }: JsonObject): Diagnostic[] {
  const handlers = Object.values(events).flatMap((groups) =>
    asObjects(groups).flatMap(({ hooks }) => asObjects(hooks)),
  );
  if ([disabled].flat().includes(NAME))
    return [problem(`"hooks.disabled" in ${path} turns our hooks off`, `Remove "${NAME}" from that list.`)];
  return handlers.some(({ command, enabled }) => enabled === false && runsOurHook(command, 'qwen'))
    ? [problem(`"enabled": false in ${path} turns one of our hooks off`, 'Remove that setting.')]
    : [];
}

function inspect(inspection: Inspection): Diagnostic[] {
  const { env, readSettings } = inspection;
  const byPrecedence = [...new Set([systemFile(env), file('project', inspection), file('user', inspection)])];
  const recording = (path: string): unknown => asObject(readSettings(path).general).chatRecording;
  const deciding = byPrecedence.find((path) => recording(path) !== undefined);
  return [
    ...hooksTurnedOff(byPrecedence, readSettings),
    ...byPrecedence.flatMap((path) => switchedOff(path, asObject(readSettings(path).hooks))),
    ...['QWEN_CODE_SAFE_MODE', 'QWEN_CODE_SIMPLE']
      .filter((name) => /^(?:1|true|yes|on)$/i.test(env[name] ?? ''))
      .map((name) => problem(`${name} turns every hook off`, 'Unset that variable.')),
    ...(deciding && recording(deciding) === false
      ? [problem(`"general.chatRecording" in ${deciding} leaves no transcript to read`, 'Remove that setting.')]
      : []),
  ];
}

export const setup: HostSetup = {
  program: 'qwen',
  // The earliest release whose hooks and transcript were examined.
  minimumVersion: '0.35.1',
  configFolder,
  file,
  format: {
    kind: 'shared',
    readsComments: true,
    hooks: [
      { event: 'SessionStart', options },
      { event: 'PreCompact', options },
      { event: 'PostCompact', options },
      { event: 'SessionEnd', options },
      { event: 'PreToolUse', feature: 'guard', options },
      { event: 'Stop', feature: 'finish', options },
      { event: 'StopFailure', feature: 'finish', options },
    ],
  },
  blocksOnFailure: false,
  launcherNotice: {
    // The context takes an earlier brief out of the slot.
    reply: (systemMessage) => ({
      systemMessage,
      hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: NOTHING },
    }),
    always: eventPattern('SessionStart'),
    oncePerSession: eventPattern('PreToolUse'),
  },
  windowsShell: 'powershell',
  notes: (scope) =>
    scope === 'project'
      ? [
          "Qwen Code runs a project's hooks only after you approve them: start `qwen` there and accept.",
          'The hooks hold a path of this machine, so keep that change out of git.',
        ]
      : [],
  inspect,
};
