import type { LineRange } from '../../shell/effects.ts';
import { asObjects, asString, asText } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { changedRange } from '../shared/results.ts';
import { patchedFiles } from '../shared/tools.ts';
import type { ToolCall } from './calls.ts';
import type { MessageEvent } from './message.ts';

/** `12: text`, and `00012| text` in early releases. */
const NUMBERED_LINE = /^(\d+)[:|] ?(.*)/s;
const MORE_LINES = /^(?:\((?:Showing lines|Output capped|Output truncated|File has more)|\[Output truncated)/m;
const FOLDER_LISTING = /^(?:<path>.*\n<type>directory|Read directory )/;

export function calledPath({ input, folder }: ToolCall): string | undefined {
  const path = asString(input.filePath ?? input.path);
  return path && resolvePath(folder, path);
}

export function readEvents(call: ToolCall): MessageEvent[] {
  const { callId, output, endedAt: at } = call;
  const path = calledPath(call);
  if (!path || FOLDER_LISTING.test(output)) return [];
  // Instruction files that the read brought in follow the closing tag.
  const [shown = ''] = output.replace('<content>', '\n').split('\n</content>', 1);
  const lines = shown.split('\n').flatMap((line) => {
    const [, number, text] = NUMBERED_LINE.exec(line) ?? [];
    return number ? { number: Number(number), text } : [];
  });
  const first = lines[0]?.number;
  if (first === undefined) return [{ kind: 'read', at, callId, path }];
  const range: LineRange | undefined =
    first > 1 || MORE_LINES.test(shown) ? [first, first + lines.length - 1] : undefined;
  const isExact = !shown.includes('... (line truncated');
  return [
    { kind: 'read', at, callId, path, range, text: isExact ? lines.map(({ text }) => text).join('\n') : undefined },
  ];
}

/** The text is left out: the client runs a formatter after writing, so the file need not be what the agent sent. */
export function writeEvents(call: ToolCall): MessageEvent[] {
  const { callId, input, metadata, output, endedAt: at } = call;
  const path = calledPath(call);
  if (!path) return [];
  const isNew = metadata.exists === false || input.oldString === '' || output.startsWith('Created file');
  const diff = asText(metadata.diff ?? asObjects(metadata.files)[0]?.patch);
  return [{ kind: 'write', at, callId, path, change: isNew ? 'created' : 'edited', range: changedRange(diff) }];
}

export function patchEvents({ callId, input, folder, endedAt: at }: ToolCall): MessageEvent[] {
  return patchedFiles(asText(input.patchText), folder).map((file) => ({ kind: 'write', at, callId, ...file }));
}
