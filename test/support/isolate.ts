// Runs before every test file: no test can see a real agent's settings, transcripts or variables.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'dogear-test-')));
for (const name of Object.keys(process.env)) if (!name.startsWith('VITEST')) delete process.env[name];
Object.assign(process.env, {
  PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
  HOME: join(folder, 'home'),
  DOGEAR_HOME: join(folder, 'store'),
  TMPDIR: folder,
  TZ: 'UTC',
});
mkdirSync(process.env.HOME);

fc.configureGlobal({ seed: 1, numRuns: 100 });
afterAll(() => rmSync(folder, { recursive: true, force: true }));
