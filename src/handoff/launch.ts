// How a session was started. Some hosts tell their hooks nothing of it, so their command line is read.

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import type { Context } from '../context.ts';
import { headOf } from '../disk/head-and-tail.ts';
import type { Launch } from '../hosts/contract/host.ts';
import type { Session } from '../session/session.ts';

/** Shells and the launcher may stand between a host and its hook. */
const MOST_ANCESTORS = 5;

interface Process {
  parent: number;
  words: string[];
}

/** Undefined once it has ended, and on Windows. */
function processWith(pid: number): Process | undefined {
  if (process.platform === 'win32') return undefined;
  if (process.platform !== 'linux') {
    const { stdout } = spawnSync('ps', ['-ww', '-o', 'ppid=', '-o', 'args=', '-p', String(pid)], { encoding: 'utf8' });
    const [parent, ...words] = stdout?.trim().split(/\s+/) ?? [];
    return parent ? { parent: Number(parent), words } : undefined;
  }
  try {
    const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
    return { parent: Number(parent), words: readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0') };
  } catch {
    return undefined;
  }
}

function argumentsTo(program: string, { words }: Process): string[] | undefined {
  const [first = '', ...rest] = words;
  // A script's name comes after the options of Node itself.
  const start = parse(first).name === 'node' ? 1 + rest.findIndex((word) => !word.startsWith('-')) : 0;
  return parse(words[start] ?? '').name === program ? words.slice(start + 1) : undefined;
}

/** A client may start a copy of itself to do the work, so the outermost in a row is the one that was typed. */
function argumentsOf(program: string): string[] {
  let found: string[] | undefined;
  let above = processWith(process.ppid);
  for (let level = 0; above && level < MOST_ANCESTORS; level++, above = processWith(above.parent)) {
    const words = argumentsTo(program, above);
    if (found && !words) break;
    found = words;
  }
  return found ?? [];
}

export function launchOf({ transcript = '' }: Session, { env }: Context): Launch {
  return { env, argumentsOf, firstRecord: () => headOf(transcript, () => true)[0] ?? {} };
}
