import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import * as modules from 'node:module';
import { join } from 'node:path';
import { HOOK_SHELL, preloading, WINDOWS } from '../test/support/platform.ts';

export interface Job {
  /** A shell line, as a host or a person would run it. */
  command: string;
  /** On Windows, where the others run in cmd. */
  needsPowerShell?: boolean;
  env?: Record<string, string>;
  input?: () => string;
  /** Runs before each timing, outside it. */
  prepare?: () => void;
  /** Text that the output must hold, so that a run that did nothing is never timed. */
  expect?: string;
}

export const HAS_COMPILE_CACHE = 'enableCompileCache' in modules;

/** As ratios to Node's start. Without a compile cache, every run compiles dogear again. */
export const AIMS = HAS_COMPILE_CACHE
  ? { afterCompaction: 3, startup: 2, guardedCall: 1.7 }
  : { afterCompaction: 7, startup: 2.8, guardedCall: 1.9 };

const NODE_START = `"${process.execPath}" -e 0`;

// Loaded into one extra run, which is not timed.
const PEAK_PROBE = `process.on('exit', () => require('node:fs').writeFileSync(process.env.PEAK_FILE, process.resourceUsage().maxRSS + ' ' + process.version));`;

export function runOnce(box, job: Job, env = {}): number {
  job.prepare?.();
  const options = {
    shell: WINDOWS && job.needsPowerShell ? HOOK_SHELL : true,
    cwd: box.project,
    env: { ...box.env, ...job.env, ...env },
    input: job.input?.() ?? '',
    maxBuffer: 1 << 30,
  };
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(job.command, options);
  const ms = performance.now() - start;
  if (status !== 0 || !stdout.includes(job.expect ?? ''))
    throw new Error(`${job.command} gave ${status}: ${stdout.subarray(0, 500)}${stderr}`);
  return ms;
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

function peakMegabytes(box, job: Job): number | undefined {
  const file = box.write(join(box.folder, 'peak'), '');
  const probe = box.write(join(box.folder, 'peak.cjs'), PEAK_PROBE);
  runOnce(box, job, { ...preloading(probe), PEAK_FILE: file });
  const [kilobytes, version] = readFileSync(file, 'utf8').split(' ');
  rmSync(file);
  if (version && version !== process.version) throw new Error(`${job.command} ran under Node ${version}.`);
  return kilobytes ? Math.round(Number(kilobytes) / 1024) : undefined;
}

/**
 * Takes turns with the baselines, so that all meet the same load, and prints a row for each.
 * Returns the ratio of medians to the first.
 */
export function measure(
  box,
  name: string,
  job: Job,
  { runs = 21, baselines = { '': NODE_START }, target = undefined, megabytes = undefined } = {},
): number {
  const jobs = [...Object.values(baselines).map((command) => ({ command })), job];
  // Fills the compile cache, which is in the sandbox's own home.
  runOnce(box, job);
  const rounds = Array.from({ length: runs }, () => jobs.map((one) => runOnce(box, one)));
  const medians = jobs.map((_, index) => median(rounds.map((round) => round[index])));
  const [ours, peak] = [medians.at(-1), peakMegabytes(box, job) ?? '-'];
  const memory = `${peak} MB${megabytes === undefined ? '' : ` (${peak < megabytes ? 'under' : 'OVER'} ${megabytes})`}`;
  for (const [index, label] of Object.keys(baselines).entries())
    row(name + label, ours / medians[index], target, `${Math.round(ours)} ms`, memory);
  return ours / medians[0];
}

export function row(name: string, ratio: number, target: number | undefined, ...more: string[]): void {
  const verdict = target === undefined ? '' : `${ratio <= target ? 'within' : 'OVER'} ${target}`;
  console.log(
    [name.padEnd(58), `${ratio.toFixed(2)}x`.padStart(7), ...more.map((text) => text.padStart(9)), verdict].join(' '),
  );
}
