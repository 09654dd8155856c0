// What the hooks last did, for `status` and `doctor`.
import { statSync } from 'node:fs';
import * as v from 'valibot';
import { ifPresent, readText } from '../disk/files.ts';
import { StoredFile, writeText } from './files.ts';
import { hostsFolder, safeName, sessionsFolder } from './layout.ts';

export const ProblemSchema = v.object({ at: v.number(), message: v.string() });
export type Problem = v.InferOutput<typeof ProblemSchema>;

export const DeliverySchema = v.object({ at: v.number(), compaction: v.number(), bytes: v.number() });
export type Delivery = v.InferOutput<typeof DeliverySchema>;

/** A problem goes with its session when the hook got far enough to know it, and else with the host. */
export function problemFile(owner: { hostName: string } | { key: string }): StoredFile<Problem> {
  const path = 'key' in owner ? sessionsFolder(owner.key, 'problem.json') : hostsFolder(owner.hostName, 'problem.json');
  return new StoredFile(path, ProblemSchema, 'cache');
}

export function deliveryFile(key: string): StoredFile<Delivery> {
  return new StoredFile(sessionsFolder(key, 'delivery.json'), DeliverySchema, 'cache');
}

/** The file holds the key of the session for which a hook of this host last ran. */
export function noteRun(hostName: string, key: string): void {
  writeText(hostsFolder(hostName, 'ran'), key, 'cache');
}

export function lastActivity(hostName: string): { ranAt?: number; problem?: Problem } {
  const ran = hostsFolder(hostName, 'ran');
  const ranAt = ifPresent(() => Math.round(statSync(ran).mtimeMs));
  const key = readText(ran);
  const problems = [problemFile({ hostName }).read(), key ? problemFile({ key: safeName(key) }).read() : undefined];
  return { ranAt, problem: newestProblem(problems) };
}

export function newestProblem(problems: (Problem | undefined)[]): Problem | undefined {
  return problems.filter((problem) => problem !== undefined).sort((a, b) => b.at - a.at)[0];
}
