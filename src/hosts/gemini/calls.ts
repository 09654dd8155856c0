import type { EventBody } from '../../record/events.ts';
import { asObject, asObjects, asString, asText, type JsonObject, parseJson } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { setPlanMode } from '../shared/reader.ts';
import { todoItems } from '../shared/results.ts';
import { usualDialect } from '../shared/tools.ts';
import { readEvents, writeEvents } from './files.ts';
import type { Memory } from './memory.ts';
import { responseOf } from './messages.ts';
import { shellEnding } from './shell.ts';

const SHELL = 'run_shell_command';
const NEVER_RAN =
  /^(?:Tool execution (?:blocked|denied|for )|\[Operation Cancelled\] Reason: User (?:denied|did not allow)|Command rejected|params)/;
const WRAPPING = /^<untrusted_context[^>\n]*>\n|\n<\/untrusted_context>|\n{0,2}<hook_context>[^<]*<\/hook_context>/g;

export function startCall({ folder }: Memory, callId: string, call: JsonObject): EventBody[] {
  const args = asObject(call.args);
  const line = call.name === SHELL ? asString(args.command) : undefined;
  if (line !== undefined) {
    const dialect = usualDialect(folder);
    return [
      { kind: 'command', callId, line, folder: resolvePath(folder, asText(args.dir_path ?? args.directory)), dialect },
    ];
  }
  if (call.name === 'invoke_agent' || call.name === 'delegate_to_agent')
    return [{ kind: 'subagent', callId, purpose: asText(args.prompt ?? args.objective ?? args.agent_name) }];
  // A server's name may hold underscores, so only the label splits it from the tool's for certain.
  const [, tool, server] = /^(\S+) \((.+) MCP Server\)$/.exec(asText(call.displayName)) ?? [];
  const [, prefix, rest] = /^mcp_([^_]+)_(.+)/.exec(asText(call.name)) ?? [];
  const named = { server: server ?? prefix, tool: tool ?? rest };
  return named.server && named.tool
    ? [{ kind: 'mcp', callId, server: named.server, tool: named.tool, input: args }]
    : [];
}

export function endCall(memory: Memory, callId: string, call: JsonObject): EventBody[] {
  const response = responseOf(call);
  const output = asText(response.output ?? response.error).replace(WRAPPING, '');
  if (call.status !== 'success' && NEVER_RAN.test(output)) return [{ kind: 'refused', callId }];
  if (call.status === 'cancelled') return [{ kind: 'result', callId, output, cutShort: true }];
  if (call.name === SHELL) return [shellEnding(callId, output)];
  if (call.status === 'error') return [{ kind: 'result', callId, output, exitCode: 1 }];
  if (call.name === 'read_file' || call.name === 'read_many_files') return readEvents(memory, callId, call, output);
  if (call.name === 'write_file' || call.name === 'replace') return writeEvents(memory, callId, call, output);
  const gaveUp = /^Subagent '[^\n]*\nTermination Reason: (?!GOAL)/.test(output);
  return [{ kind: 'result', callId, output, exitCode: 0, cutShort: gaveUp }, ...sideEffects(memory, call, output)];
}

function sideEffects(memory: Memory, call: JsonObject, output: string): EventBody[] {
  const args = asObject(call.args);
  switch (call.name) {
    case 'write_todos':
      return [{ kind: 'todos', items: todoItems(args.todos, 'description') }];
    case 'ask_user':
      // The answers are keyed by the position of their questions.
      return Object.entries(asObject(asObject(parseJson(output)).answers)).map(([index, answer]) => ({
        kind: 'user',
        form: 'answer',
        text: asText(answer),
        about: asString(asObjects(args.questions)[Number(index)]?.question),
      }));
    case 'enter_plan_mode':
      return setPlanMode(memory, true);
    case 'exit_plan_mode':
      return planEvents(memory, output);
    default:
      return [];
  }
}

function planEvents(memory: Memory, output: string): EventBody[] {
  const stored = /plan is stored at: (.+)/.exec(output)?.[1];
  const approved = output.startsWith('Plan approved');
  const plan: EventBody = { kind: 'plan', approved, path: stored && resolvePath(memory.folder, stored) };
  if (approved) return [plan, ...setPlanMode(memory, false)];
  const text = /^Plan rejected\. User feedback: (.+)\n\nThe plan is stored at/s.exec(output)?.[1];
  return text ? [plan, { kind: 'user', form: 'refusal', text, about: 'the plan' }] : [plan];
}
