import { spawn } from 'node:child_process';
import { isObject, type JsonObject, parseJson } from '../../../text/json.ts';
import type { Feature } from '../../contract/setup.ts';

export interface Settings {
  launcher: string;
  features: Feature[];
}

export interface Payload {
  event: 'start' | 'save' | 'compacting' | 'compacted' | 'end' | Feature;
  /** The main conversation's id. */
  sessionId: string;
  /** The id of a subagent's own session. */
  agentId?: string;
  folder: string;
  /** What the client holds of the conversation and dogear may lack, as the client gives it. */
  messages: JsonObject[];
  /** What the answer is repeated for: a compaction's id, or `opening`. */
  about?: string;
  /** With `guard`, the call that is about to run. */
  call?: { tool: unknown; callId: unknown; input: unknown };
}

/** The hook's own deadline is shorter than this. */
const TIMEOUT_MS = 20_000;
/** Fields that hold images, whole files or a provider's own data, none of which dogear reads. */
const BULKY = new Set([
  'attachments',
  'diffs',
  'filediff',
  'diagnostics',
  'display',
  'preview',
  'native',
  'before',
  'after',
]);

function withoutBulk(key: string, value: unknown): unknown {
  const isMedia = typeof value === 'string' && /^data:[\w/+.-]+;base64,/.test(value);
  return BULKY.has(key) || isMedia ? undefined : value;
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
export function launch(launcher: string, payload: Payload): Promise<JsonObject | undefined> {
  return new Promise((resolve) => {
    const input = JSON.stringify({
      ...payload,
      pid: process.pid,
      messages: JSON.parse(JSON.stringify(payload.messages, withoutBulk)),
    });
    // On Windows the launcher is a .cmd script, which only a shell can start.
    const shell = process.platform === 'win32';
    const child = spawn(shell ? `"${launcher}"` : launcher, ['hook', 'opencode'], {
      shell,
      // In a process group of its own, the last save outlives a client that is exiting.
      detached: !shell,
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
    });
    const chunks: Buffer[] = [];
    const release = shell ? holdExit() : undefined;
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      finish();
    }, TIMEOUT_MS);
    function finish(): void {
      clearTimeout(timer);
      release?.();
      const answer = parseJson(Buffer.concat(chunks).toString());
      resolve(isObject(answer) ? answer : undefined);
    }
    child.on('error', finish).on('close', finish);
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
    // A launcher that fails does not read its input.
    child.stdin.on('error', () => {}).end(input);
  });
}
