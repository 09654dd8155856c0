import type { FileChange, LineRange } from '../../shell/effects.ts';
import { asObjects, asString, asText } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { MessageEvent } from './message.ts';
import type { ToolCall } from './tools.ts';

/** `12: text`, and `00012| text` in early releases. */
const NUMBERED_LINE = /^(\d+)[:|] ?(.*)/s;
const MORE_LINES = /^(?:\((?:Showing lines|Output capped|Output truncated|File has more)|\[Output truncated)/m;
const FOLDER_LISTING = /^(?:<path>.*\n<type>directory|Read directory )/;
const PATCH_HEADING = /^\*\*\* (Add|Update|Delete) File: (.+)(?:\r?\n\*\*\* Move to: (.+))?/gm;
const CHANGES = new Map<unknown, FileChange>([
  ['Add', 'created'],
  ['Delete', 'deleted'],
]);

export function pathOf({ input, folder }: ToolCall): string | undefined {
  const path = asString(input.filePath ?? input.path);
  return path && resolvePath(folder, path);
}

export function readEvents(call: ToolCall): MessageEvent[] {
  const { callId, output, endedAt: at } = call;
  const path = pathOf(call);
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
  const path = pathOf(call);
  if (!path) return [];
  const isNew = metadata.exists === false || input.oldString === '' || output.startsWith('Created file');
  const diff = asText(metadata.diff ?? asObjects(metadata.files)[0]?.patch);
  return [{ kind: 'write', at, callId, path, change: isNew ? 'created' : 'edited', range: changedLines(diff) }];
}

export function patchEvents({ callId, input, folder, endedAt: at }: ToolCall): MessageEvent[] {
  const write = (path: string, change: FileChange): MessageEvent => ({
    kind: 'write',
    at,
    callId,
    path: resolvePath(folder, path.trim()),
    change,
  });
  return [...asText(input.patchText).matchAll(PATCH_HEADING)].flatMap(([, verb, path = '', target]) =>
    target ? [write(path, 'deleted'), write(target, 'created')] : write(path, CHANGES.get(verb) ?? 'edited'),
  );
}

/** From the first changed line of a unified diff to the last. */
function changedLines(diff: string): LineRange | undefined {
  let range: LineRange | undefined;
  let number = 0;
  for (const line of diff.split('\n')) {
    const start = /^@@ -\S+ \+(\d+)/.exec(line)?.[1];
    if (start) number = Math.max(Number(start), 1);
    if (start || number === 0) continue;
    if (line[0] === '+' || line[0] === '-') range = [range?.[0] ?? number, number];
    if (line[0] === '+' || line[0] === ' ') number += 1;
  }
  return range;
}
