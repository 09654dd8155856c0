// Part of the gate tier, so it reads the file without its validator.

import { readText } from '../disk/files.ts';
import { isRunning } from '../runtime/client-process.ts';
import { asObject, parseJson } from '../text/json.ts';

/** Whether the process that a session's presence names has exited. */
export function namesGoneClient(presencePath: string): boolean {
  const { pid, space } = asObject(asObject(parseJson(readText(presencePath) ?? '')).client);
  return typeof pid === 'number' && typeof space === 'string' && isRunning({ pid, space }) === false;
}
