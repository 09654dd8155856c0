// Runs before every test file: no test can see a real agent's settings, transcripts or variables.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';
import { throwawayEnv, throwawayFolder } from '../../scripts/throwaway-env.mjs';
import { WINDOWS } from './platform.ts';

/** Node, git and the system's own programs. The rest of the PATH may hold a real client. */
function barePath(): string {
  const system = WINDOWS ? [join(process.env.SystemRoot, 'System32')] : ['/usr/bin', '/bin'];
  const folders = [...system, ...process.env.PATH.split(delimiter)];
  const programs = WINDOWS ? ['git.exe', 'powershell.exe', 'pwsh.exe'] : ['git'];
  const needed = programs.flatMap((name) => folders.find((folder) => existsSync(join(folder, name))) ?? []);
  return [...new Set([dirname(process.execPath), ...system, ...needed])].join(delimiter);
}

const folder = throwawayFolder('dogear-test-');
const env = { ...throwawayEnv(join(folder, 'home'), folder), PATH: barePath(), DOGEAR_HOME: join(folder, 'store') };
for (const name of Object.keys(process.env)) if (!name.startsWith('VITEST')) delete process.env[name];
Object.assign(process.env, env);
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
// Windows cannot remove a folder until the last process has left it.
afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
