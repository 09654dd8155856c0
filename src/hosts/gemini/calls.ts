import type { EventBody } from '../../record/events.ts';
import { asObject, asObjects, asString, asText, type JsonObject, parseJson } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { callEvents, JOBS, remember, setPlanMode } from '../shared/reader.ts';
import { plainToolName, todoItems } from '../shared/results.ts';
import { readEvents, writeEvents } from './files.ts';
import { readJobList } from './jobs.ts';
import type { Memory } from './memory.ts';
import { responseOf } from './messages.ts';
import { shellEnding } from './shell.ts';
import { kindOfTool, toolRequest } from './tools.ts';

const NEVER_RAN =
  /^(?:Tool execution (?:blocked|denied|for )|\[Operation Cancelled\] Reason: User (?:denied|did not allow)|Command rejected|params)/;
const WRAPPING = /^<untrusted_context[^>\n]*>\n|\n<\/untrusted_context>|\n{0,2}<hook_context>[^<]*<\/hook_context>/g;

export function startCall({ folder }: Memory, callId: string, call: JsonObject): EventBody[] {
  const [name, args] = [asText(call.name), asObject(call.args)];
  if (kindOfTool(name) === 'subagent')
    return [{ kind: 'subagent', callId, purpose: asText(args.prompt ?? args.objective ?? args.agent_name) }];
  const [, tool, server] = /^(\S+) \((.+) MCP Server\)$/.exec(asText(call.displayName)) ?? [];
  return callEvents(callId, toolRequest(name, args, folder, { server, tool }));
}

export function endCall(memory: Memory, callId: string, call: JsonObject): EventBody[] {
  const response = responseOf(call);
  const output = asText(response.output ?? response.error).replace(WRAPPING, '');
  if (call.status !== 'success' && NEVER_RAN.test(output)) return [{ kind: 'refused', callId }];
  if (call.status === 'cancelled') return [{ kind: 'result', callId, output, cutShort: true }];
  const kind = kindOfTool(asText(call.name));
  if (kind === 'shell') {
    const ending = shellEnding(callId, output);
    if (ending.kind === 'background') remember(memory.jobs, { jobId: ending.jobId, callId }, JOBS);
    return [ending];
  }
  const tool = plainToolName(asText(call.name), kind);
  if (call.status === 'error') return [{ kind: 'result', callId, output, exitCode: 1, tool }];
  if (kind === 'read') return readEvents(memory, callId, call, output);
  if (kind === 'edit') return writeEvents(memory, callId, call, output);
  const gaveUp = /^Subagent '[^\n]*\nTermination Reason: (?!GOAL)/.test(output);
  return [
    { kind: 'result', callId, output, tool, ...(gaveUp ? { cutShort: true } : { exitCode: 0 }) },
    ...sideEffects(memory, call, output),
  ];
}

function sideEffects(memory: Memory, call: JsonObject, output: string): EventBody[] {
  const args = asObject(call.args);
  switch (call.name) {
    case 'write_todos':
      return [{ kind: 'todos', items: todoItems(args.todos, 'description') }];
    case 'tracker_create_task':
    case 'tracker_update_task':
      return trackerEvents(asObject(call.resultDisplay).todos);
    case 'list_background_processes':
      return readJobList(memory, output);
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

/** The task tracker shows the user its whole list after each change, as `type: title (id)`. */
function trackerEvents(shown: unknown): EventBody[] {
  const items = todoItems(shown, 'description').map((item) => ({
    ...item,
    title: item.title.replace(/^ *\w+: | \(\w+\)$/g, ''),
  }));
  return items.length > 0 ? [{ kind: 'todos', items }] : [];
}

function planEvents(memory: Memory, output: string): EventBody[] {
  const stored = /plan is stored at: (.+)/.exec(output)?.[1];
  const approved = output.startsWith('Plan approved');
  const plan: EventBody = { kind: 'plan', approved, path: stored && resolvePath(memory.folder, stored) };
  if (approved) return [plan, ...setPlanMode(memory, false)];
  const text = /^Plan rejected\. User feedback: (.+)\n\nThe plan is stored at/s.exec(output)?.[1];
  return text ? [plan, { kind: 'user', form: 'refusal', text, about: 'the plan' }] : [plan];
}
