// What the extension and the reader both know of pi's messages.
import { asObjects, asString, asText } from '../../text/json.ts';

/** The `customType` of dogear's text for the start of a session, which pi stores like any message. */
export const OPENING = 'dogear';
/** The `customType` of an entry that holds the checksum of a prompt which another extension sent in the user's name. */
export const NOT_TYPED = 'dogear-not-typed';

export function textOf(content: unknown): string {
  const parts = asObjects(content).filter(({ type }) => type === 'text');
  return asString(content) ?? parts.map(({ text }) => asText(text)).join('\n');
}
