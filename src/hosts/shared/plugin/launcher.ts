// Runs inside a client, as a part of OpenCode's plugin and of pi's extension.
import { spawn } from 'node:child_process';
import { isObject, type JsonObject, parseJson } from '../../../text/json.ts';
import type { Feature } from '../../contract/setup.ts';

export interface Settings {
  /** dogear's name for the client. */
  host: string;
  launcher: string;
  features: Feature[];
}

/** The hook's own deadline is shorter than this. */
export const TIMEOUT_MS = 20_000;
/** The longest that the agent ever waits for the plugin. The client sets no limit. */
const PATIENCE_MS = 21_000;
/** Far more than any answer. Output without end would use up the client's memory. */
const MOST_BYTES = 4 << 20;

/** A throw in a hook would fail the user's turn, or block a tool. */
export async function safely<T>(work: () => Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  try {
    return await Promise.race([
      work(),
      new Promise<undefined>((resolve) => (timer = setTimeout(resolve, PATIENCE_MS, undefined))),
    ]);
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * On Windows the launcher's shell dies with the client, but a Node that it has started lives on. A detached shell would
 * open a window, so a client that is exiting waits out the hook's first second. Returns what calls that off.
 */
function holdExit(): () => void {
  const until = Date.now() + 1000;
  const wait = (): void => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, until - Date.now());
  process.once('exit', wait);
  return () => process.off('exit', wait);
}

/** The hook's answer, or undefined if it gave none. The launcher leaves the cause where `dogear status` shows it. */
export function launch(
  { host, launcher }: Settings,
  payload: object,
  env = process.env,
): Promise<JsonObject | undefined> {
  return new Promise((resolve) => {
    const input = JSON.stringify({ ...payload, pid: process.pid });
    // On Windows the launcher is a .cmd script, which only a shell can start.
    const shell = process.platform === 'win32';
    const child = spawn(shell ? `"${launcher}"` : launcher, ['hook', host], {
      env,
      shell,
      // In a process group of its own, the last save outlives a client that is exiting.
      detached: !shell,
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
    });
    const chunks: Buffer[] = [];
    let bytes = 0;
    const release = shell ? holdExit() : undefined;
    const timer = setTimeout(giveUp, TIMEOUT_MS);
    function giveUp(): void {
      child.kill('SIGKILL');
      // A process that the launcher started may hold the pipe, which would keep the client from exiting.
      child.stdout?.destroy();
      finish();
    }
    function finish(): void {
      clearTimeout(timer);
      release?.();
      const answer = parseJson(Buffer.concat(chunks).toString());
      resolve(isObject(answer) ? answer : undefined);
    }
    child.on('error', finish).on('close', finish);
    child.stdout.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) giveUp();
      else chunks.push(chunk);
    });
    // A launcher that fails does not read its input.
    child.stdin.on('error', () => {}).end(input);
  });
}
