// Gemini CLI and OpenCode keep nothing that a hook adds, so they ask again with every request and need the same bytes.
// The gate reads this file before each of those requests, which is why it has no validator.

import { readText } from '../disk/files.ts';
import { asObject, asString, parseJson } from '../text/json.ts';

export interface Replay {
  /** The `replayKey` of the hook call, which names what the text is about, such as one compaction. */
  about: string;
  text: string;
}

/** Empty if there was nothing to say, and undefined if no hook has answered for this `replayKey` yet. */
export function replayedText(path: string, replayKey: string): string | undefined {
  const replay = asObject(parseJson(readText(path) ?? ''));
  return replay.about === replayKey ? asString(replay.text) : undefined;
}
