import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { version } from '../../../package.json';
import type { Diagnostic, HostSetup, SetupPlace } from '../../hosts/contract/setup.ts';
import { clip } from '../../text/clip.ts';
import { asObject, asString, parseJson } from '../../text/json.ts';
import { oneLine } from '../../text/printable.ts';
import { inHostShell } from './host-shell.ts';

/** The environment of a client started from a desktop icon: nearly empty, except on Windows. */
function bareEnvironment({ env }: SetupPlace): NodeJS.ProcessEnv {
  return { ...(process.platform === 'win32' ? env : { PATH: '/usr/bin:/bin', HOME: homedir() }), DOGEAR_PROBE: '1' };
}

/** Runs a hook's command as its host would, with a payload that makes the hook load its code and write nothing. */
export function probe(command: string, setup: HostSetup, place: SetupPlace, fix: string): Diagnostic {
  const started = performance.now();
  const inShell = inHostShell(command, setup, place.env);
  const [program, ...args] = inShell ?? [command];
  const { stdout, stderr, error } = spawnSync(program, args, {
    shell: !inShell,
    input: JSON.stringify({ dogear_probe: true }),
    env: bareEnvironment(place),
    cwd: place.root,
    encoding: 'utf8',
    timeout: 20_000,
    windowsHide: true,
  });
  const elapsed = Math.round(performance.now() - started);
  const answer = asString(asObject(parseJson(stdout)).dogear_probe);
  if (answer === version) return { level: 'ok', message: `the hook answers a test call in ${elapsed} ms` };
  if (answer) return { level: 'warning', message: `the hook runs dogear ${answer}, and this is ${version}`, fix };
  // Node prints a source line first and a stack last, with the error between them.
  const cause = /^\w*Error\b.*/m.exec(stderr)?.[0] || stderr || error?.message || stdout || 'it gave no answer';
  return { level: 'problem', message: `the hook fails a test call: ${clip(oneLine(cause), 300)}`, fix };
}
