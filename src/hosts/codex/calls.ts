// The model's own tool calls and their outputs.

import type { EventBody } from '../../record/events.ts';
import { asObject, asObjects, asString, asText, type JsonObject, parseJson } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { callEvents, OPEN_CALLS, remember, takeFrom } from '../shared/reader.ts';
import { endAgent, readFollowUp, readSpawned, readStatuses } from './agents.ts';
import { readScript } from './code-mode/script-call.ts';
import { readScriptOutput } from './code-mode/script-output.ts';
import { advance, commandWith, readPoll, shellCommandIn, startCommand } from './commands.ts';
import type { Call, Memory } from './memory.ts';
import { directReport, wasAborted } from './outputs.ts';
import { patchCall, readPatchOutput } from './patches.ts';
import { planIn } from './plan.ts';
import { kindOfTool, mcpToolRequest, patchedFolder } from './tools.ts';

type Opening = [call: Call, ...events: EventBody[]];

function openShell(memory: Memory, id: string, input: JsonObject): Opening {
  const command = shellCommandIn(memory, input);
  if (!command) return [{ tool: 'other', id }];
  const patched = patchedFolder(command.line);
  if (patched !== undefined) return [patchCall(id, command.line, resolvePath(command.folder, patched))];
  return [{ tool: 'shell', id }, startCommand(memory, id, command)];
}

function open(memory: Memory, id: string, item: JsonObject): Opening {
  const input = asObject(item.action ?? parseJson(asString(item.arguments) ?? '{}'));
  const name = asString(item.name) ?? 'shell';
  const request = mcpToolRequest(item.namespace ? `${asText(item.namespace)}__${name}` : name, input);
  if (request.kind === 'mcp') return [{ tool: 'mcp', id }, ...callEvents(id, request)];
  switch (kindOfTool(name)) {
    case 'shell':
      return openShell(memory, id, input);
    case 'patch':
      return [patchCall(id, asText(item.input ?? input.input), memory.folder)];
    case 'subagent':
      // Beside a task's name, the message may be encrypted.
      return [
        { tool: 'spawn', id },
        { kind: 'subagent', callId: id, purpose: asText(input.task_name ?? input.message) },
      ];
  }
  switch (name) {
    case 'exec':
      return readScript(memory, id, asText(item.input));
    case 'wait':
      return [{ tool: 'wait', id, target: asText(input.cell_id) }];
    case 'write_stdin':
      return [{ tool: 'poll', id, target: String(input.session_id) }];
    case 'update_plan': {
      const plan = planIn(input);
      return [plan ? { tool: 'plan', id, plan } : { tool: 'other', id }];
    }
    case 'request_user_input': {
      const questions = asObjects(input.questions).map((asked) => [asText(asked.id), asText(asked.question)]);
      return [{ tool: 'questions', id, questions: Object.fromEntries(questions) }];
    }
    case 'send_input':
    case 'followup_task':
      return [{ tool: 'sendToAgent', id, target: asText(input.target ?? input.id) }];
    case 'close_agent':
    case 'interrupt_agent':
      return [{ tool: 'closeAgent', id, target: asText(input.target ?? input.id) }];
    default:
      return [{ tool: 'other', id }];
  }
}

export function readCall(memory: Memory, item: JsonObject): EventBody[] {
  const id = asString(item.call_id);
  if (!id) return [];
  const [call, ...events] = open(memory, id, item);
  remember(memory.calls, call, OPEN_CALLS);
  return events;
}

function answersIn(text: string, questions: Record<string, string>): EventBody[] {
  const given = asObject(asObject(parseJson(text)).answers);
  return Object.entries(questions).map(([id, about]) => {
    const { answers } = asObject(given[id]);
    const words = Array.isArray(answers) ? answers.map(asText).join('\n') : '';
    return words
      ? { kind: 'user', form: 'answer', text: words.replace(/^user_note: /gm, ''), about }
      : { kind: 'unanswered', question: about };
  });
}

export function readCallOutput(memory: Memory, item: JsonObject): EventBody[] {
  const call = takeFrom(memory.calls, ({ id }) => id === item.call_id);
  if (!call) return [];
  const callId = call.id;
  const text = asText(item.output);
  switch (call.tool) {
    case 'script':
      return readScriptOutput(memory, call, item.output);
    case 'wait': {
      const cell = takeFrom(memory.calls, (other) => other.tool === 'script' && other.cellId === call.target);
      return cell?.tool === 'script' ? readScriptOutput(memory, cell, item.output) : readStatuses(memory, text);
    }
    case 'shell':
      return advance(memory, commandWith(memory, 'callId', callId), directReport(text));
    case 'poll':
      return readPoll(memory, call.target, text);
    case 'patch':
      return readPatchOutput(call, directReport(text)?.output ?? text);
    case 'plan':
      return text === 'Plan updated' ? [{ kind: 'todos', items: call.plan }] : [];
    case 'questions':
      return answersIn(text, call.questions);
    case 'spawn':
      return readSpawned(memory, callId, text);
    case 'sendToAgent':
      return /^(?:\{|$)/.test(text) ? readFollowUp(memory, callId, call.target) : [];
    case 'closeAgent': {
      const { previous_status: status } = asObject(parseJson(text));
      return endAgent(memory, call.target, asObject(status));
    }
    case 'mcp':
    case 'other':
      return [...readStatuses(memory, text), { kind: 'result', callId, output: text, cutShort: wasAborted(text) }];
  }
}
