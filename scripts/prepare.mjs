// npm runs this before it packs, after `npm ci`, and in the temporary clone from which it installs a git URL.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

// For a git URL, npm runs `npm install` in its clone and lets it inherit --global. That leaves out the build tools.
if (!existsSync('node_modules/rolldown')) {
  execSync(
    'npm ci --json=false --global=false --location=project --include=dev --ignore-scripts --no-audit --no-fund',
    {
      stdio: ['ignore', 2, 2],
    },
  );
}

// It also puts a link to the clone where the package is about to be unpacked, and the clone is then deleted.
const lib = process.platform === 'win32' ? '' : 'lib';
const installed = join(process.env.npm_config_global_prefix ?? '', lib, 'node_modules', 'dogear');
const isTemporaryClone = /[\\/]_cacache[\\/]tmp[\\/]git-clone/.test(process.cwd());
if (
  isTemporaryClone &&
  existsSync(installed) &&
  lstatSync(installed).isSymbolicLink() &&
  realpathSync(installed) === process.cwd()
) {
  unlinkSync(installed);
  mkdirSync(installed);
}

await import('./build.mjs');
