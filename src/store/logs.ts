// The conversations of a host that keeps no log of its own: one file of JSON lines each, which only ever grows.
import { appendFileSync, existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { namesIn, writing } from './files.ts';
import { safeName, sessionsFolder } from './layout.ts';

const MAIN_LOG = 'log.jsonl';
const SUBAGENT_LOG = /^log-(.+)\.jsonl$/;

export function logPath(key: string, agentId?: string): string {
  return sessionsFolder(key, agentId === undefined ? MAIN_LOG : `log-${safeName(agentId)}.jsonl`);
}

/**
 * One appending write needs no lock, since other writers' lines come whole before or after it. It starts a new line,
 * so that a write cut short by a kill or a full disk spoils no later one.
 */
export function appendToLog(path: string, records: object[]): void {
  if (records.length === 0) return;
  const lines = records.map((record) => `${JSON.stringify(record)}\n`).join('');
  writing(path, () => appendFileSync(path, `\n${lines}`, { mode: 0o600, flush: true }));
}

/** The logs of the subagents of the session whose main log is at `path`. None for any other file. */
export function subagentLogs(path: string): { path: string; agentId: string }[] {
  if (basename(path) !== MAIN_LOG) return [];
  return namesIn(dirname(path)).flatMap((name) => {
    const agentId = SUBAGENT_LOG.exec(name)?.[1];
    return agentId ? { path: join(dirname(path), name), agentId } : [];
  });
}

/** The logs of the subagent with this id, in whichever session. */
export function logsNamed(agentId: string): string[] {
  return namesIn(sessionsFolder())
    .map((key) => logPath(key, agentId))
    .filter(existsSync);
}
