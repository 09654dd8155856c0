// The environment in which the tests, the demo and the benchmark run dogear, so that none meets a real profile.
import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';

/** Windows needs these to start programs. None leads to a user's files. */
const SYSTEM_VARIABLES = ['SystemRoot', 'SystemDrive', 'windir', 'ComSpec', 'PATHEXT'];

/** By its real path: on macOS /var is a link, and on Windows TEMP can hold a short name such as RUNNER~1. */
export const throwawayFolder = (prefix) => realpathSync.native(mkdtempSync(join(tmpdir(), prefix)));

/** All the variables of a user whose home is `home`. */
export function throwawayEnv(home, temporary = tmpdir()) {
  const common = { PATH: process.env.PATH, HOME: home, TZ: 'UTC' };
  if (process.platform !== 'win32') return { ...common, TMPDIR: temporary };
  const drive = parse(home).root.slice(0, -1);
  return {
    ...Object.fromEntries(
      SYSTEM_VARIABLES.filter((name) => process.env[name]).map((name) => [name, process.env[name]]),
    ),
    ...common,
    // Node gives a child the parent's value for each of these five that is left out.
    USERPROFILE: home,
    HOMEDRIVE: drive,
    HOMEPATH: home.slice(drive.length),
    TEMP: temporary,
    USERNAME: 'dev',
    TMP: temporary,
    APPDATA: join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(home, 'AppData', 'Local'),
    // Git for Windows turns on core.autocrlf for the whole machine.
    GIT_CONFIG_NOSYSTEM: '1',
  };
}
