import { asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { unwrap, type Words } from './envelopes.ts';
import { isTruncated } from './outputs.ts';

/** Messages that the client, an app around it or a hook sends in the user's name. */
const INJECTED =
  /^(?:# AGENTS\.md instructions|<(?:environment_context|user_instructions|turn_aborted|skill|subagent_notification|user_shell_command|user_action|hook_prompt|goal_context|codex_\w+)[\s>])/;
/** Editors put open files and selections first, under headings, and the typed words last. */
const REQUEST_HEADING = /^## My request(?: for Codex)?:/m;
const IMAGE_TAG = /^<\/?image\b[^\n]*>$/;

/** The requests and answers in a message of the user's role. None when the client speaks for itself. */
export function wordsIn(message: string): Words[] {
  const whole = message.trim();
  const heading = /^[#<]/.test(whole) ? REQUEST_HEADING.exec(whole) : null;
  const typed = heading ? whole.slice(heading.index + heading[0].length).trim() : whole;
  return unwrap(whole) ?? (INJECTED.test(whole) || !typed ? [] : (unwrap(typed) ?? [{ text: typed }]));
}

/** The prompts that a compaction carried over whole. */
export function keptPrompts(compacted: JsonObject): string[] {
  return asObjects(compacted.replacement_history).flatMap(({ role, content }) => {
    if (role !== 'user') return [];
    const parts = asObjects(content).flatMap((part) => asString(part.text) ?? []);
    const words = wordsIn(parts.filter((part) => !IMAGE_TAG.test(part)).join('\n')).map(({ text }) => text);
    // A readable summary is listed as a message of the user too.
    return words.filter((text) => !isTruncated(text) && text !== asText(compacted.message).trim());
  });
}
