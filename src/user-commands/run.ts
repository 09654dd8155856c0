// Runs a shell line from the user's own configuration. Data reaches it on stdin, and is never part of the line.

import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { code, quoted } from '../brief/notation.ts';
import type { Context } from '../context.ts';
import { codeOf } from '../runtime/failure.ts';

/** Far more than is ever shown, so that a secret which this cut goes through is not. */
const KEPT_LENGTH = 1 << 16;
const IS_WINDOWS = process.platform === 'win32';

export interface CommandResult {
  command: string;
  /** How it failed, as the rest of a sentence that opens with the command. */
  failure?: string;
  /** Redacted. Of a long output, the start after a success and the end after a failure. */
  output: string;
}

/** A command may start an agent, whose own hooks would run the command again without end. */
export function isInsideUserCommand({ env }: Context): boolean {
  return Boolean(env.DOGEAR_IN_COMMAND);
}

function endGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (IS_WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // The group's last process has just ended.
  }
}

const running = new Set<ChildProcess>();
const ENDING_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'];

function endAllGroups(): void {
  running.forEach(endGroup);
}

/** A command has a process group of its own, which gets none of the signals with which a host ends the hook. */
function endGroupsWithProcess(): void {
  if (process.listeners('exit').includes(endAllGroups)) return;
  process.on('exit', endAllGroups);
  for (const signal of ENDING_SIGNALS) process.on(signal, () => process.exit(0));
}

function failureOf(child: ChildProcess, seconds: number): Promise<string | undefined> {
  return new Promise((done) => {
    const timer = setTimeout(() => {
      endGroup(child);
      done(`was stopped at its limit of ${seconds} s`);
    }, seconds * 1000);
    child.on('error', (error) => done(`could not start (${codeOf(error)})`));
    child.on('close', (status, signal) => {
      clearTimeout(timer);
      done(signal ? `was ended by ${signal}` : status ? `failed with exit status ${status}` : undefined);
    });
  });
}

/** A failure is also added to the problems. */
export async function runUserCommand(
  { command: line, seconds }: { command: string; seconds: number },
  folder: string,
  input: object,
  context: Context,
): Promise<CommandResult> {
  const env = { ...context.env, DOGEAR_IN_COMMAND: '1' };
  endGroupsWithProcess();
  const child = spawn(line, { shell: true, cwd: folder, env, detached: !IS_WINDOWS, windowsHide: true });
  running.add(child);
  let [start, end] = ['', ''];
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      if (start.length < KEPT_LENGTH) start += text;
      end = (end + text).slice(-KEPT_LENGTH);
    });
  }
  // A command need not read its input.
  child.stdin.on('error', () => {}).end(`${JSON.stringify(input)}\n`);
  const failure = await failureOf(child, Math.min(seconds, context.deadline.spareSeconds));
  running.delete(child);

  const command = context.redact(line);
  const output = context.redact(stripVTControlCharacters(failure ? end : start)).trimEnd();
  const lastLine = output.slice(output.lastIndexOf('\n') + 1);
  if (failure) context.problems.add(`${code(command, 60)} ${failure}${lastLine && `: ${quoted(lastLine, 120)}`}.`);
  return { command, failure, output };
}
