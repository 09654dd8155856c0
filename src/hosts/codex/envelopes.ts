// Requests and answers that the client, or an app around it, wraps in tags. They come as a user's message, or in newer
// releases as the output of a call that was never made.

import type { EventBody } from '../../record/events.ts';
import { asObjects, asString, asText, parseJson } from '../../text/json.ts';

export type Words = Omit<Extract<EventBody, { kind: 'user' }>, 'kind' | 'form'> & { form?: 'answer' };

const ENVELOPE = /^<(heartbeat|codex_delegation|realtime_delegation|send_user_message_question_reply)>(.*)<\/\1>(.*)/s;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

function fieldOf(body: string, tag: string): string {
  const [start, end] = [body.indexOf(`<${tag}>`), body.lastIndexOf(`</${tag}>`)];
  if (start < 0 || end < start) return '';
  const escaped = body.slice(start + tag.length + 2, end).trim();
  return escaped.replace(/&(\w+);/g, (whole, name: string) => asString(ENTITIES[name]) ?? whole);
}

function contentsOf(tag: string, body: string): Words[] {
  switch (tag) {
    case 'heartbeat': {
      const name = fieldOf(body, 'automation_id') || undefined;
      return [{ text: fieldOf(body, 'instructions'), origin: { kind: 'schedule', name } }];
    }
    case 'codex_delegation':
      return [{ text: fieldOf(body, 'input'), origin: { kind: 'thread' } }];
    // What the user said aloud.
    case 'realtime_delegation':
      return [{ text: fieldOf(body, 'input') }];
    default:
      return asObjects([parseJson(body)].flat()).map(({ question, answer }) => ({
        form: 'answer',
        text: asText(answer).trim(),
        about: asString(question),
      }));
  }
}

/** The words inside an envelope, and any that were typed after it. Undefined when the text opens with none. */
export function unwrap(text: string): Words[] | undefined {
  const [, tag, body = '', after = ''] = ENVELOPE.exec(text) ?? [];
  return tag ? [...contentsOf(tag, body), { text: after.trim() }].filter((words) => words.text) : undefined;
}

/** The agent ends a heartbeat's turn with an envelope too, whose message the app shows. */
export function shownReply(text: string): string {
  const start = text.endsWith('</heartbeat>') ? text.lastIndexOf('<heartbeat>') : -1;
  return start < 0 ? text : text.slice(0, start).trim() || fieldOf(text, 'message');
}
