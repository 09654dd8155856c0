// Finds a client among the processes above its hook, since most hosts do not say which process is theirs.

import { readFileSync } from 'node:fs';
import { parse } from 'node:path';

/** Shells and the launcher may stand between a host and its hook. */
const MOST_ANCESTORS = 5;
const PS_LIMITS = { timeout: 2000, maxBuffer: 32 << 20 };

interface Process {
  pid: number;
  parent: number;
  words: string[];
}

/** Undefined for a process that has ended. */
type ProcessTable = (pid: number) => Process | undefined;

export interface Ancestor {
  pid: number;
  arguments: string[];
}

function inProc(pid: number): Process | undefined {
  try {
    const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
    return { pid, parent: Number(parent), words: readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0') };
  } catch {
    return undefined;
  }
}

function listedByPs(): ProcessTable {
  // Loaded here, since Linux needs no other program at a session's start.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const columns = ['-o', 'pid=', '-o', 'ppid=', '-o', 'args='];
  const { stdout } = spawnSync('ps', ['-A', '-ww', ...columns], { encoding: 'utf8', ...PS_LIMITS });
  return (pid) => {
    const [, parent, line = ''] = new RegExp(`^ *${pid} +(\\d+) +(.*)`, 'm').exec(stdout ?? '') ?? [];
    return parent ? { pid, parent: Number(parent), words: line.split(/\s+/) } : undefined;
  };
}

function argumentsTo(program: string, { words }: Process): string[] | undefined {
  const [first = '', ...rest] = words;
  // A script's name comes after the options of Node itself.
  const start = parse(first).name === 'node' ? 1 + rest.findIndex((word) => !word.startsWith('-')) : 0;
  return parse(words[start] ?? '').name === program ? words.slice(start + 1) : undefined;
}

/**
 * A client may start a copy of itself to do the work. The innermost in a row holds the session, and comes first. The
 * outermost is the one that was typed. Empty on Windows.
 */
export function ancestorsNamed(program: string, platform = process.platform): Ancestor[] {
  if (platform === 'win32') return [];
  const processWith = platform === 'linux' ? inProc : listedByPs();
  const found: Ancestor[] = [];
  let above = processWith(process.ppid);
  for (let level = 0; above && level < MOST_ANCESTORS; level++, above = processWith(above.parent)) {
    const words = argumentsTo(program, above);
    if (words) found.push({ pid: above.pid, arguments: words });
    else if (found.length > 0) break;
  }
  return found;
}
