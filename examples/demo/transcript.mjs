import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';

/** Writes the records that Claude Code writes, as far as the demo needs them. */
export function transcriptAt(path, common) {
  mkdirSync(dirname(path), { recursive: true });
  let count = 0;
  const add = (at, role, content, fields) => {
    const [parentUuid, uuid] = [count ? `record-${count}` : null, `record-${++count}`];
    const message = { role, content, id: `message-${count}` };
    const record = { parentUuid, uuid, isSidechain: false, type: role, message, timestamp: at, ...common, ...fields };
    appendFileSync(path, `${JSON.stringify(record)}\n`);
  };
  return {
    user: (at, text) => add(at, 'user', text),
    agent: (at, text) => add(at, 'assistant', [{ type: 'text', text }]),
    tool(at, name, input, output, toolUseResult, failed = false) {
      const id = `call-${count}`;
      add(at, 'assistant', [{ type: 'tool_use', id, name, input }]);
      add(at, 'user', [{ type: 'tool_result', tool_use_id: id, content: output, is_error: failed }], { toolUseResult });
    },
  };
}
