import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { codeOf } from './failure.ts';

export interface ClientProcess {
  pid: number;
  space: string;
}

/** A sandbox or a container numbers its processes by itself, and a store may be shared between machines. */
function findSpace(): string {
  try {
    return `${hostname()} ${readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    return hostname();
  }
}

let knownSpace: string | undefined;

function ownSpace(): string {
  knownSpace ??= findSpace();
  return knownSpace;
}

export function clientProcess(pid: number): ClientProcess {
  return { pid, space: ownSpace() };
}

export function isSameProcess(a: ClientProcess | undefined, b: ClientProcess | undefined): boolean {
  return a?.pid === b?.pid && a?.space === b?.space;
}

/** Undefined when it cannot be seen from here. */
export function isRunning({ pid, space }: ClientProcess): boolean | undefined {
  if (space !== ownSpace()) return undefined;
  try {
    // Signal 0 is never sent. It only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH' ? false : undefined;
  }
}
