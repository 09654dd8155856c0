import type { EventBody } from '../../record/events.ts';
import type { CallResult, LineRange } from '../../shell/effects.ts';
import { asNumber, asObject, asObjects, asText, type JsonObject, parseJson } from '../../text/json.ts';
import { callEvents, OPEN_CALLS, remember, takeFrom } from '../shared/reader.ts';
import { changedRange, plainToolName, wasKilled } from '../shared/results.ts';
import type { FileCall, Memory } from './memory.ts';
import { textOf } from './messages.ts';
import { kindOfTool, toolRequest } from './tools.ts';

/** What pi appends for a command that did not exit with 0. */
const STATUS =
  /(?:^|\n\n)Command (?:exited with code (\d+)|aborted|timed out after .*|terminated without an exit code)$/;
const OUTPUT_CUT = /\n\n\[Showing (?:lines|last) .*\]$/;
const MORE_LINES = /\n\n\[(?:Showing lines |\d+ more lines in file).*\]$/;
const NOT_THE_TEXT = /^(?:Read image file |\[Line \d+ is )/;
const OUR_REFUSAL = /^dogear, a hook the user installed, refused /;
/** pi keeps only this many characters of the error of a call in a script. */
const NESTED_ERROR_LENGTH = 500;

interface Outcome {
  callId: string;
  name: string;
  /** Undefined when pi did not keep it. */
  text?: string;
  failed: boolean;
  neverRan?: boolean;
  patch?: string;
}

export function callStarted(memory: Memory, call: JsonObject): EventBody[] {
  const [callId, name, input] = [asText(call.id), asText(call.name), asObject(call.arguments)];
  const request = toolRequest(name, input, memory.folder);
  const [path] = 'paths' in request && kindOfTool(name) !== 'search' ? request.paths : [];
  if (path) {
    const file = { callId, path, offset: asNumber(input.offset), limit: asNumber(input.limit) };
    remember(memory.files, file, OPEN_CALLS);
  }
  return callEvents(callId, request);
}

export function resultEvents(memory: Memory, message: JsonObject): EventBody[] {
  const [text, failed, details] = [textOf(message.content), message.isError === true, asObject(message.details)];
  const nested = asObjects(asObject(message.nestedCalls).calls);
  return [
    ...nested.flatMap((call) => nestedEvents(memory, call, asObjects(details.calls))),
    ...callEnded(memory, {
      callId: asText(message.toolCallId),
      name: asText(message.toolName),
      text,
      failed,
      // A call that was blocked has no duration. In earlier releases no call has one.
      neverRan: failed && message.durationMs === undefined && !STATUS.test(text),
      patch: asText(details.patch),
    }),
  ];
}

/** pi leaves large arguments out, but keeps their start to show to the user. */
function previewedPath({ id }: JsonObject, previews: JsonObject[]): unknown {
  const preview = asText(previews.find((row) => row.id === id)?.args);
  return parseJson(/^\{"path":("(?:[^"\\]|\\.)*")/.exec(preview)?.[1] ?? '');
}

/** A call that a `codemode` script or another tool made. pi keeps no output of one that succeeded. */
function nestedEvents(memory: Memory, call: JsonObject, previews: JsonObject[]): EventBody[] {
  const [callId, name, error] = [asText(call.id), asText(call.name), asText(call.error)];
  const started = callStarted(memory, {
    ...call,
    arguments: call.arguments ?? { path: previewedPath(call, previews) },
  });
  if (call.status === 'ok') return [...started, ...callEnded(memory, { callId, name, failed: false })];
  const timeoutMs = (asNumber(asObject(call.arguments).timeout) || Number.POSITIVE_INFINITY) * 1000;
  if (call.status !== 'error' || (asNumber(call.durationMs) ?? 0) >= timeoutMs)
    return [...started, { kind: 'result', callId, output: error, cutShort: true }];
  const isShell = kindOfTool(name) === 'shell';
  const lacksStatus = isShell && !STATUS.test(error);
  if (lacksStatus && error.length >= NESTED_ERROR_LENGTH && !OUR_REFUSAL.test(error))
    return [...started, { kind: 'result', callId, output: error, exitCode: 1, truncated: true }];
  const neverRan = lacksStatus || OUR_REFUSAL.test(error);
  return [...started, ...callEnded(memory, { callId, name, text: error, failed: true, neverRan })];
}

function callEnded(memory: Memory, outcome: Outcome): EventBody[] {
  const { callId, name, text, failed } = outcome;
  const file = takeFrom(memory.files, (call) => call.callId === callId);
  const kind = kindOfTool(name);
  if (outcome.neverRan) return [{ kind: 'refused', callId }];
  if (kind === 'shell') return [{ kind: 'result', callId, ...shellResult(outcome) }];
  if (file && !failed && kind === 'read') return [readEvent(file, text)];
  // pi does not say whether `write` made a new file.
  if (file && !failed)
    return [{ kind: 'write', callId, path: file.path, change: 'edited', range: changedRange(outcome.patch ?? '') }];
  const tool = name.startsWith('mcp__') ? undefined : plainToolName(name, kind);
  return [{ kind: 'result', callId, output: text ?? '', exitCode: failed ? 1 : 0, tool }];
}

/** The output as the command printed it, without pi's remarks. */
function shellResult({ text, failed }: Outcome): CallResult {
  if (text === undefined) return { output: '', exitCode: 0, truncated: true };
  const status = failed ? STATUS.exec(text) : null;
  const shown = text.slice(0, status?.index);
  const output = shown.replace(OUTPUT_CUT, '');
  const exitCode = failed ? (status?.[1] ? Number(status[1]) : undefined) : 0;
  return {
    output: output === '(no output)' ? '' : output,
    exitCode,
    cutShort: (failed && exitCode === undefined) || wasKilled(exitCode) || undefined,
    truncated: output !== shown || undefined,
  };
}

function readEvent({ callId, path, offset = 1, limit }: FileCall, shown: string | undefined): EventBody {
  const first = Math.max(offset, 1);
  const lines = (count: number): LineRange => [first, first + Math.max(count, 1) - 1];
  if (shown === undefined || NOT_THE_TEXT.test(shown))
    return { kind: 'read', callId, path, range: limit === undefined ? undefined : lines(limit) };
  const text = shown.replace(MORE_LINES, '');
  if (first === 1 && text === shown) return { kind: 'read', callId, path, text };
  return {
    kind: 'read',
    callId,
    path,
    text,
    range: lines((text === shown ? text.replace(/\n$/, '') : text).split('\n').length),
  };
}

/** One that was typed with `!!` is kept from the model, and so from the brief. */
export function usersCommand(callId: string, message: JsonObject, folder: string): EventBody[] {
  if (message.excludeFromContext === true) return [];
  const exitCode = asNumber(message.exitCode);
  return [
    { kind: 'command', callId, byUser: true, line: asText(message.command), folder, dialect: 'posix' },
    {
      kind: 'result',
      callId,
      output: asText(message.output),
      exitCode,
      cutShort: message.cancelled === true || wasKilled(exitCode) || undefined,
      truncated: message.truncated === true || undefined,
    },
  ];
}
