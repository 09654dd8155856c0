import type { CallResult } from '../../shell/effects.ts';
import { asNumber, asText, type JsonObject } from '../../text/json.ts';
import { wasKilled } from '../shared/results.ts';

/** A command may print such lines too, so the last ones count. */
const REPORT =
  /^(?:Directory: .*\nOutput \(stdout and stderr combined\): )?([\s\S]*)\nExecution Error: [\s\S]*?\nExit Code: (.+)\nSignal: (.+)\nProcess Group PGID: /;
const TOO_LARGE = /^(?:Tool output (?:was too large|truncated)|<persisted-output>)/;

/** `shown` is the client's own account of the run. A subagent's file lacks it, and has only the `text` for the model. */
export function shellResult(shown: JsonObject, text: string): CallResult {
  const isClipped = TOO_LARGE.test(text);
  if (shown.type === 'shell_result') {
    const wasStopped = shown.outcome === 'timed_out' || shown.outcome === 'cancelled' || Boolean(shown.signal);
    const exitCode = wasStopped ? undefined : asNumber(shown.exitCode);
    const truncated = isClipped || shown.truncated === true;
    return { output: asText(shown.output), exitCode, cutShort: wasStopped || wasKilled(exitCode), truncated };
  }
  const [, output, stated, signal] = REPORT.exec(text) ?? [];
  // Anything else tells of a timeout, a cancellation or a failure to start.
  if (output === undefined) return { output: text, cutShort: !isClipped, truncated: isClipped };
  const signalled = signal !== '(none)' && signal !== '0';
  const exitCode = signalled ? undefined : asNumber(Number(stated));
  return {
    output: output === '(empty)' ? '' : output,
    exitCode,
    cutShort: signalled || wasKilled(exitCode),
    truncated: isClipped,
  };
}
