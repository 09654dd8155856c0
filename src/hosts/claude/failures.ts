import type { EventBody } from '../../record/events.ts';
import { asString, type JsonObject } from '../../text/json.ts';
import { plainToolName, wasKilled } from '../shared/results.ts';
import { personsWords } from './markup.ts';
import type { Call } from './memory.ts';
import { kindOfTool } from './tools.ts';

const REJECTED = /^(?:The user doesn't want to|Permission for this tool use was denied|The agent proposed a plan)/;
const NEVER_RAN = /^(?:<tool_use_error>|PreToolUse:|Hook PreToolUse|Permission to use |Claude requested permissions)/;
const STOPPED = /^(?:Command timed out|Command was aborted|\[Request interrupted by user|Interrupted by user)/m;

/** A result flagged as an error: the call failed, was stopped, or never ran. */
export function readFailure(call: Call, text: string, record: JsonObject): EventBody[] {
  const callId = call.id;
  const exit = /^Exit code (-?\d+)\n?/.exec(text);
  if (exit) {
    const exitCode = Number(exit[1]);
    const output = text.slice(exit[0].length);
    return [{ kind: 'result', callId, output, exitCode, cutShort: wasKilled(exitCode) || STOPPED.test(output) }];
  }
  const isShell = kindOfTool(call.tool) === 'shell';
  const isRejected = REJECTED.test(text);
  // Older releases write the same words for a plain refusal and for Esc while the command ran.
  const mayHaveRun = isShell && record.toolUseResult === 'User rejected tool use' && !record.toolDenialKind;
  if (record.toolCallEnded === 'stopped_during_run' || mayHaveRun || (!isRejected && STOPPED.test(text))) {
    return [{ kind: 'result', callId, output: '', cutShort: true }];
  }
  // A shell command that ran has an exit code, so any other error is the wording of whatever denied it.
  if (isRejected || record.toolDenialKind || NEVER_RAN.test(text) || isShell) {
    return [{ kind: 'refused', callId }, ...reasonsGiven(call, text, record)];
  }
  return [{ kind: 'result', callId, output: text, exitCode: 1, tool: plainToolName(call.tool, kindOfTool(call.tool)) }];
}

function reasonsGiven(call: Call, message: string, record: JsonObject): EventBody[] {
  const said = asString(record.userFeedback) ?? quotedIn(message, record);
  // Choosing to discuss the questions sends the client's own words, followed by the answers given so far.
  if (said.startsWith('The user wants to clarify') || said.startsWith('The user has indicated they have')) {
    return [...said.matchAll(/^- "(.*)"\n +Answer: (.+)/gm)].map(([, about, text = '']) => ({
      kind: 'user',
      form: 'answer',
      text,
      about,
    }));
  }
  const text = personsWords(said);
  return text ? [{ kind: 'user', form: 'refusal', text, about: call.about }] : [];
}

function quotedIn(message: string, record: JsonObject): string {
  if (!REJECTED.test(message)) return record.holdsPersonsWords ? message : '';
  return /[Tt]he user said:\n(.*?)(?:\n\nNote: The user's next message|$)/s.exec(message)?.[1] ?? '';
}
