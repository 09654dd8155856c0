import type { EventBody } from '../../record/events.ts';
import { wasKilled } from '../shared/results.ts';

/** The lines that the client adds after the output, in its order. Newer releases leave out those with nothing to say. */
const TRAILER = ['Error', 'Exit Code', 'Signal', 'Background PIDs', 'Process Group PGID'];
const OUTPUT_LABEL = /^(?:Command: [\s\S]*?\nDirectory: .*\n)?Output: (?:\(empty\)$)?/;
const BACKGROUND = /^Command (?:moved to background \(|is running in background\. )PID: (\d+)/;

/** A command that fails is still a successful call, so only the text tells how it ended. */
export function shellEnding(callId: string, text: string): EventBody {
  const jobId = BACKGROUND.exec(text)?.[1];
  if (jobId) return { kind: 'background', callId, jobId };
  const lines = text.trimEnd().split('\n');
  const trailer = new Map<string, string>();
  for (const label of TRAILER.toReversed()) {
    // Commands print such lines too, so any other stays in the output.
    if (label === 'Error' && lines.at(-1) !== 'Error: (none)') continue;
    if (lines.at(-1)?.startsWith(`${label}: `)) trailer.set(label, lines.pop()?.slice(label.length + 2) ?? '');
  }
  const body = lines.join('\n');
  const truncated = body.startsWith('Output too large') || undefined;
  const ranToItsEnd = OUTPUT_LABEL.test(body) || (truncated && trailer.size > 0);
  // Anything else tells of a cancellation, a timeout or a failure to start.
  if (!ranToItsEnd) return { kind: 'result', callId, output: text, cutShort: !truncated, truncated };
  // No exit code means 0, provided that the client's lines were found at all.
  const stated = Number(trailer.get('Exit Code') ?? (trailer.has('Process Group PGID') ? 0 : undefined));
  const signalled = !['0', '(none)'].includes(trailer.get('Signal') ?? '0');
  const exitCode = signalled || Number.isNaN(stated) ? undefined : stated;
  const output = body.replace(OUTPUT_LABEL, '');
  return { kind: 'result', callId, output, exitCode, cutShort: signalled || wasKilled(exitCode), truncated };
}
