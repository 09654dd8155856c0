// Requests that did not come from the user typing a message.
import type { EntryOf } from '../../record/entry.ts';
import type { Origin } from '../../record/events.ts';
import { excerpt, quoted, said } from '../notation.ts';

type Message = EntryOf<'user'>;

/** A goal is the user's own words. Any other origin is somebody or something else. */
export function isFromUser({ origin }: Message): boolean {
  return origin === undefined || origin.kind === 'goal';
}

export function describeOrigin({ kind, name }: Origin): string {
  const named = name ? ` ${quoted(name, 60)}` : '';
  return {
    goal: "set by the user as the session's goal",
    channel: `a message in the chat channel${named}`,
    schedule: `sent by the schedule${named}`,
    thread: `sent by another session${named}`,
    teammate: `from the teammate${named}`,
  }[kind];
}

/** Only the user's words stand behind the user's fence. */
export function fenced(message: Message, text: string, time = ''): string {
  if (isFromUser(message)) return said(text, time);
  const lead = time && message.origin ? `- ${time}, ${describeOrigin(message.origin)}:\n` : '';
  return lead + excerpt(text.split('\n').filter((line) => line.trim() !== ''));
}
