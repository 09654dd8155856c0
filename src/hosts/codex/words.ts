import { asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { isTruncated } from './outputs.ts';

/** Messages that the client, an app around it or a hook sends in the user's name. */
const INJECTED =
  /^(?:# AGENTS\.md instructions|<(?:environment_context|user_instructions|turn_aborted|skill|subagent_notification|user_shell_command|user_action|hook_prompt|heartbeat|goal_context|codex_\w+)[\s>])/;
/** Editors put open files and selections first, under headings, and the typed words last. */
const REQUEST_HEADING = /^## My request(?: for Codex)?:/m;
const IMAGE_TAG = /^<\/?image\b[^\n]*>$/;

/** What a person typed in a message, which may be nothing. Undefined when no person sent it. */
export function personsWords(message: string): string | undefined {
  const text = message.trim();
  if (INJECTED.test(text)) return undefined;
  const heading = /^[#<]/.test(text) ? REQUEST_HEADING.exec(text) : null;
  return heading ? text.slice(heading.index + heading[0].length).trim() : text;
}

/** The prompts that a compaction carried over whole. */
export function keptPrompts(compacted: JsonObject): string[] {
  return asObjects(compacted.replacement_history).flatMap(({ role, content }) => {
    if (role !== 'user') return [];
    const parts = asObjects(content).flatMap((part) => asString(part.text) ?? []);
    const words = personsWords(parts.filter((part) => !IMAGE_TAG.test(part)).join('\n'));
    // A readable summary is listed as a message of the user too.
    return words && !isTruncated(words) && words !== asText(compacted.message).trim() ? words : [];
  });
}
