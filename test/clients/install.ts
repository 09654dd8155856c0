// Runs once before the tests, and is the one step that uses the network and your environment.
// CLIENTS="claude codex" picks clients; DOGEAR_CLIENTS names the folder in which they are kept.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DRIVERS } from './drivers/list.ts';

export default function install({ provide }) {
  const cache = resolve(process.env.DOGEAR_CLIENTS || join(tmpdir(), 'dogear-clients'));
  const known = DRIVERS.map(({ name }) => name);
  const executables = {};
  for (const name of process.env.CLIENTS?.match(/\w+/g) ?? known) {
    const driver = DRIVERS.find((candidate) => candidate.name === name);
    if (!driver) throw new Error(`There is no client "${name}". Choose from: ${known.join(', ')}.`);
    const folder = join(cache, driver.package.replace(/[@/]/g, '_'));
    if (!existsSync(join(folder, 'package-lock.json'))) {
      execFileSync('npm', ['install', '--no-audit', '--no-fund', '--prefix', folder, driver.package], {
        stdio: 'inherit',
      });
    }
    executables[name] = join(folder, 'node_modules', driver.executable);
  }
  provide('executables', executables);
}
