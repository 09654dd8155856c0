import type { CallResult } from '../../shell/effects.ts';
import { asNumber, type JsonObject } from '../../text/json.ts';
import { wasKilled } from '../shared/results.ts';

/** What version 1 appends for a command that timed out or was aborted. */
const STOP_NOTE = /\n\n<(?:bash_|shell_)?metadata>\n(?:\w+ tool terminated command|User aborted)/;
/** What version 2 appends for a command that did not exit with 0. */
const EXIT_NOTE = /\n\n?(?:Exited with code \d+|Killed by \w+|Timed out before completion)$/;

/** The output as the command printed it, without the client's remarks. */
export function shellResult(text: string, metadata: JsonObject): CallResult {
  const exitCode = asNumber(metadata.exit);
  const note = text.search(STOP_NOTE);
  const output = note >= 0 ? text.slice(0, note) : text.replace(EXIT_NOTE, '');
  const cutShort =
    note >= 0 ||
    metadata.exit === null ||
    metadata.timeout === true ||
    metadata.signal !== undefined ||
    wasKilled(exitCode);
  return {
    output: output === '(no output)' ? '' : output,
    exitCode,
    cutShort: cutShort || undefined,
    truncated: metadata.truncated === true || undefined,
  };
}
