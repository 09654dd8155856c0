import { asObject, asObjects, asString, type JsonObject } from '../../text/json.ts';

/** The client adds these words as the model's reply to each summary. Nothing else marks a compression. */
export const ACKNOWLEDGEMENT = 'Got it. Thanks for the additional context!';

const CLIENT_TEXT =
  /^(?:<session_context>|\[?System: |Please continue\.$|I ran the following shell command:\n|Here is (?:the user's editor context|a summary of changes in the user's editor))/;
const STEERING = /^User (?:steering update|hints):\n<user_input>\n(.*)\n<\/user_input>/s;

/** The whole list of messages, in a one-document transcript or in the `$set.messages` of releases around 0.56. */
export function messagesIn(record: JsonObject): JsonObject[] | undefined {
  const list = record.messages ?? asObject(record.$set).messages;
  return Array.isArray(list) ? asObjects(list) : undefined;
}

export function responseOf(call: JsonObject): JsonObject {
  return asObject(asObject(asObjects(call.result)[0]?.functionResponse).response);
}

function textsOf(content: unknown): string[] {
  return typeof content === 'string' ? [content] : asObjects(content).flatMap(({ text }) => asString(text) ?? []);
}

/** What the user typed to start a turn; empty for the client's own messages. */
export function promptIn(message: JsonObject): string {
  if (asObjects(message.content).some((part) => part.functionResponse)) return '';
  const [typed = ''] = textsOf(message.displayContent ?? message.content)
    .join('')
    .split('\n--- Content from referenced files ---', 1);
  // Hooks add their context before or after the prompt, with its angle brackets escaped.
  const text = typed.replace(/<hook_context>[^<]*<\/hook_context>/g, '').trim();
  return CLIENT_TEXT.test(text) || STEERING.test(text) ? '' : text;
}

/** What the user typed while the agent worked. It travels with the next tool results. */
export function steeringIn(message: JsonObject): string[] {
  return textsOf(message.content).flatMap((text) => STEERING.exec(text)?.[1] ?? []);
}
