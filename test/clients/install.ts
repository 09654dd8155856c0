// Runs once before the tests, and is the one step that uses the network and your environment.
// CLIENTS="claude codex" picks clients; DOGEAR_CLIENTS names the folder in which they are kept.
// NODE24 names the Node for a client that needs a newer one than the tests run on.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { DRIVERS } from './drivers/list.ts';

function nodeFor({ name, minimumNode }) {
  if (process.versions.node.localeCompare(minimumNode, 'en', { numeric: true }) >= 0) return process.execPath;
  if (process.env.NODE24) return resolve(process.env.NODE24);
  throw new Error(`${name} needs Node ${minimumNode} or later. Run the tests with one, or set NODE24 to its program.`);
}

export default function install({ provide }) {
  const cache = resolve(process.env.DOGEAR_CLIENTS || join(tmpdir(), 'dogear-clients'));
  const known = DRIVERS.map(({ name }) => name);
  const executables = {};
  const nodeFolders = {};
  for (const name of process.env.CLIENTS?.match(/\w+/g) ?? known) {
    const driver = DRIVERS.find((candidate) => candidate.name === name);
    if (!driver) throw new Error(`There is no client "${name}". Choose from: ${known.join(', ')}.`);
    if (driver.minimumNode) nodeFolders[name] = dirname(nodeFor(driver));
    const folder = join(cache, driver.package.replace(/[@/]/g, '_'));
    if (!existsSync(join(folder, 'package-lock.json'))) {
      execFileSync('npm', ['install', '--no-audit', '--no-fund', '--prefix', folder, driver.package], {
        stdio: 'inherit',
      });
    }
    executables[name] = join(folder, 'node_modules', driver.executable);
  }
  provide('executables', executables);
  provide('nodeFolders', nodeFolders);
}
