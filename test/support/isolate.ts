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

const SHRINKING_MS = 3000;

/** Shrinking can take minutes. fast-check's own limit counts from the start, and would cut short a property that holds. */
function limitShrinking() {
  let stopAt = Number.POSITIVE_INFINITY;
  const noted = (outcome) => {
    if (outcome && !fc.PreconditionFailure.isFailure(outcome))
      stopAt = Math.min(stopAt, performance.now() + SHRINKING_MS);
    return outcome;
  };
  return {
    decorateRun: (run) => (value) => {
      if (performance.now() > stopAt) return new fc.PreconditionFailure(true);
      const outcome = run(value);
      return outcome instanceof Promise ? outcome.then(noted) : noted(outcome);
    },
  };
}

fc.configureGlobal({ seed: 1, numRuns: 100 });
fc.installGlobalPlugin(limitShrinking);
afterAll(() => rmSync(folder, { recursive: true, force: true }));
