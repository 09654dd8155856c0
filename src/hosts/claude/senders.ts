// Who wrote a message in the user's role. Newer releases say so in the record. In all of them, a message that is
// passed on from elsewhere comes in a wrapper that names its sender.

import type { Origin } from '../../record/events.ts';
import { asObject, asString, type JsonObject, parseJson } from '../../text/json.ts';
import { attributeOf, type Element, elementsIn } from '../shared/elements.ts';
import { nounFor } from '../shared/envelopes.ts';
import type { Memory } from './memory.ts';

export const LEAD = 'team-lead';

/** A request from elsewhere, or a noun for something that asks for nothing. */
export type Relayed = { origin: Origin; text: string } | { by: string };

const INTRODUCTION =
  /^(?:Another Claude session|A peer session|The coordinator) sent a message[^:\n]*:\n|^A message arrived from [^\n]*:\n/;
const ADVICE =
  /\n\n(?:This (?:came|is) from another Claude session|Address this before|IMPORTANT: This is NOT from).*/s;
const SCHEDULE_PREAMBLE = /^\s*This is an automated run of a scheduled task\.[^\n]*/;
const NAMES_SENDER =
  /^<(?:channel source|teammate-message teammate_id|scheduled-task name|agent-message from)=|^<cross-session-message[ >]/;

/** `fields` is the record or attachment that holds the text. Undefined for what was not passed on. */
export function relayedIn(memory: Memory, fields: JsonObject, words: string): Relayed | undefined {
  const text = words.replace(INTRODUCTION, '');
  const wrappers = NAMES_SENDER.test(text) ? elementsIn(text) : [];
  const origin = asObject(fields.origin);
  const [first] = wrappers;
  const bodies = wrappers.flatMap(({ name, body }) => (name === first?.name ? body.trim() : []));
  const body = first ? bodies.join('\n\n') : (asString(origin.body) ?? text.replace(ADVICE, ''));
  const named = (attribute: string): string | undefined => first && attributeOf(first, attribute);
  switch (first?.name ?? origin.kind) {
    case 'channel':
    case 'slack-ping':
      // A plugin's server is called `plugin:<plugin>:<server>`.
      return request('channel', (named('source') ?? asString(origin.server))?.split(':').at(-1), body);
    case 'scheduled-task':
      return request('schedule', named('name'), body.replace(SCHEDULE_PREAMBLE, ''));
    case 'teammate-message':
      return fromTeam(memory, wrappers);
    case 'coordinator':
      return request('teammate', 'coordinator', body);
    case 'agent-message':
      return memory.sidechain && named('from') === 'main'
        ? request('teammate', 'main', body)
        : { by: "a subagent's message" };
    case 'cross-session-message':
    case 'peer':
      if (origin.senderTaskId || body.startsWith('[Subagent hand-back]')) return { by: "a subagent's message" };
      return request('thread', named('from-name') ?? asString(origin.name), body);
    default:
      return undefined;
  }
}

function request(kind: Origin['kind'], name: string | undefined, words: string): Relayed {
  const text = words.trim();
  return text ? { origin: { kind, name }, text } : { by: nounFor(words) };
}

/** Only the lead gives orders: what the other members send are reports. The agent that opens a session is its lead. */
function fromTeam(memory: Memory, messages: Element[]): Relayed {
  const senders = messages.map((message) => attributeOf(message, 'teammate_id'));
  const lead = memory.turns.length === 0 && !senders.includes(LEAD) ? senders[0] : LEAD;
  const orders = messages.filter((_, index) => senders[index] === lead).flatMap(({ body }) => orderIn(body) || []);
  return orders.length > 0 ? request('teammate', lead, orders.join('\n\n')) : { by: "a teammate's message" };
}

/** The team's protocol travels as JSON. Of that, only an assignment asks for work. */
function orderIn(body: string): string {
  const { type, subject, description } = asObject(parseJson(body));
  if (type === undefined) return body.trim();
  return type === 'task_assignment' ? [subject, description].flatMap((part) => asString(part) || []).join('\n') : '';
}

/** The teammates that say in this message that they have stopped working. */
export function restingTeammates(words: string): string[] {
  return elementsIn(words).flatMap((message) => {
    const type = message.name === 'teammate-message' && asObject(parseJson(message.body)).type;
    return type === 'idle_notification' || type === 'shutdown_approved'
      ? (attributeOf(message, 'teammate_id') ?? [])
      : [];
  });
}

export function isMachineMade(fields: JsonObject): boolean {
  return fields.isMeta === true || isDelivered(fields);
}

/** True for a message that the client sent in order to start a turn, unlike a note that it adds to one. */
export function isDelivered(fields: JsonObject): boolean {
  return (asObject(fields.origin).kind ?? 'human') !== 'human' || fields.promptSource === 'system';
}
