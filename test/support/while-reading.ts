import { join } from 'node:path';

/** Put this text in a transcript at the point where something is to happen. */
export const CUE = 'the cue for the preloaded script';

/** Options under which dogear runs `action`, which is CommonJS, when it first parses a line that holds the cue. */
export function whileReading(box, action) {
  const preload = box.write(
    join(box.folder, 'while-reading.cjs'),
    `const { parse } = JSON;
    JSON.parse = (text, reviver) => {
      if (String(text).includes(${JSON.stringify(CUE)})) {
        JSON.parse = parse;
        ${action}
      }
      return parse(text, reviver);
    };`,
  );
  return { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } };
}
