// Rewrites a message's calls of Kilo's own tools as calls that OpenCode's adapter knows.
import { asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import { isSuggestion } from '../opencode/plugin/messages.ts';
import { DISMISSAL } from '../opencode/steps.ts';
import { opencodeTool } from './tools.ts';

/** How `status`, `stop` and `list` describe a background process. */
const PROCESS = /^id: (\S+)\nstatus: (\w+)$/gm;
/** `monitor` ends its output with a remark of its own. */
const LAST_PARAGRAPH = /(?:^|\n\n).*$/;

/** The state of a call, by the status of a process that has ended. Kilo tells only whether the exit code was 0. */
const ENDINGS = new Map<unknown, JsonObject>([
  ['exited', { status: 'completed' }],
  ['failed', { status: 'error', error: '' }],
  ['stopping', { status: 'error', error: 'Cancelled' }],
  ['stopped', { status: 'error', error: 'Cancelled' }],
]);

/** The `finish` of a step that made a suggestion. `stop` would not end the turn if the step has other calls. */
export const SUGGESTED = 'suggested';

export function inOpencodeTerms(message: JsonObject): JsonObject {
  const parts = asObjects(message.parts).flatMap((part) => (part.type === 'tool' ? callsOf(part) : [part]));
  const suggestion = parts.find(isSuggestion);
  if (!suggestion) return { ...message, parts };
  // The turn is over when the suggestion is made, though the call lasts until the user's next prompt.
  const info = asObject(message.info);
  const time = { ...asObject(info.time), completed: asObject(asObject(suggestion.state).time).start };
  return {
    info: { ...info, time, finish: SUGGESTED, error: undefined },
    parts: parts.filter((part) => part !== suggestion),
  };
}

function callsOf(part: JsonObject): JsonObject[] {
  const state = asObject(part.state);
  const call = { ...part, tool: opencodeTool(asText(part.tool), asObject(state.input)) };
  if (part.tool === 'question' && asObject(state.metadata).dismissed)
    return [{ ...call, state: { ...state, status: 'error', error: DISMISSAL } }];
  if (part.tool !== 'background_process' || state.status !== 'completed') return [call];
  if (call.tool === 'bash') return [{ ...call, state: { ...state, ...asCommand(state) } }];
  const ends = Array.from(asText(state.output).matchAll(PROCESS), ([, callID, status]) => {
    const ending = ENDINGS.get(status);
    return ending ? { ...call, callID, state: { time: state.time, ...ending } } : [];
  });
  return [call, ...ends.flat()];
}

function asCommand({ input, output, metadata }: JsonObject): JsonObject {
  const { processID, status } = asObject(metadata);
  // Without a process, Kilo declined to start it.
  if (!processID) return { status: 'error' };
  if (status !== 'exited' && status !== 'failed')
    return ENDINGS.get(status) ?? { metadata: { status: 'running', shellID: processID } };
  return {
    output: asObject(input).action === 'monitor' ? asText(output).replace(LAST_PARAGRAPH, '') : '',
    metadata: { exit: status === 'exited' ? 0 : 1, truncated: true },
  };
}
