import type { EventBody } from '../../record/events.ts';
import { wasKilled } from '../shared/results.ts';
import { usualDialect } from '../shared/tools.ts';

/** The lines that the client adds after the output, in its order. Newer releases leave out those with nothing to say. */
const TRAILER = ['Error', 'Exit Code', 'Signal', 'Background PIDs', 'Process Group PGID'];
const OUTPUT_LABEL = /^(?:Command: [\s\S]*?\nDirectory: .*\n)?Output: (?:\(empty\)$)?/;
const BACKGROUND = /^Command (?:moved to background \(|is running in background\. )PID: (\d+)/;
const USER_COMMAND =
  /^I ran the following shell command:\n```sh\n(.*?)\n```\n\nThis produced the following result:\n```\n(.*)\n```$/s;
const FOLDER_WARNING = /^WARNING: shell mode is stateless;.*\n\n/;
/** The line before the output of a `!` command that did not exit with 0. */
const USER_ENDING = /^Command (?:exited with code (-?\d+)\.|was cancelled\.|terminated by signal: \w+\.)\n/;
const NO_OUTPUT = '(Command produced no output)';

/** A command typed after `!`, which the client tells the model of in the user's name. */
export function userCommandEvents(callId: string, message: string, folder: string): EventBody[] {
  const [line, told] = (USER_COMMAND.exec(message) ?? []).slice(1).map((part) => part.replace(/\\([\\`])/g, '$1'));
  if (!line || told === undefined) return [];
  const command: EventBody = { kind: 'command', callId, line, folder, dialect: usualDialect(folder), byUser: true };
  const text = told.replace(FOLDER_WARNING, '');
  const jobId = BACKGROUND.exec(text)?.[1];
  if (jobId) return [command, { kind: 'background', callId, jobId }];
  const [ending = '', stated] = USER_ENDING.exec(text) ?? [];
  const printed = text.slice(ending.length);
  const output = printed === NO_OUTPUT ? '' : printed;
  // Words before the mark of no output are the client's, and say why the command could not start.
  const wasStopped = ending ? !stated : output.endsWith(NO_OUTPUT);
  const exitCode = wasStopped ? undefined : Number(stated ?? 0);
  const truncated = output.endsWith('\n... (truncated)');
  return [
    command,
    { kind: 'result', callId, output, exitCode, cutShort: wasStopped || wasKilled(exitCode), truncated },
  ];
}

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
