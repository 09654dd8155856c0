// Hosts, the apps around them and their plugins all write in the user's name. Their text stands apart from the typed
// words, in a block that is named after its sender or its purpose. People name their blocks after the content.

import type { SessionEvent } from '../../record/events.ts';
import { type Element, elementsIn, replacing } from './elements.ts';

const SENDER = '(?:system|host|harness|plugin|hook|editor|environment|runtime|session|workspace|browser)';
const WORKER = `(?:${SENDER}|ci|monitor|task|agent|subagent|background|bash|sessions)`;
const SIGNAL = '(?:reminders?|notifications?|notice|events?|nudge|diagnostics)';
/** The sender and what it sends, such as `system-instruction` or `ci-monitor-event`, or an editor's or hook's own tag. */
const MACHINE_NAME = new RegExp(
  [
    `(?:^|-)${WORKER}-${SIGNAL}$`,
    '(?:^|-)(?:system|host|harness|plugin|hook)-(?:instructions?|directive|message|preamble|feedback)$',
    '^(?:ide|local-command|attached)-',
    '-(?:submit|start|stop|use)-hook$',
    '^(?:attachments|new-diagnostics)$',
  ].join('|'),
);
/** People use these names too, as one section of a prompt that is written in tags. */
const SETTING_NAME = new RegExp(`(?:^|-)(?:${SENDER}|app)-(?:context|details|metadata|state|selection|instructions?)$`);
/** These could be a page's own elements, so they count only in a message that has nothing else. */
const SIGNAL_NAME = new RegExp(`-${SIGNAL}$`);
/** How an app begins to describe its user, or itself. */
const APPS_VOICE =
  /^\s*(?:The user (?:has (?:attached|opened|selected)|opened|selected|is (?:currently )?viewing)|You are (?:working|running) inside)\b/;
const PASSED_ON =
  /^\s*The user sent (?:a new|the following) message[^:\n]{0,40}:\n(.*?)(?:\n\n(?:IMPORTANT:|Please address this).*)?$/s;
const SYSTEM_BANNER = /^\[SYSTEM (?:DIRECTIVE|NOTIFICATION|REMINDER|MESSAGE|NOTICE)\b/;
const MODE_BANNER = /^(?:\[[a-z]+-mode\]|<[a-z]+-mode>)\n/;
/** A plugin draws this line between its preamble and the prompt. */
const DIVIDER = '\n\n---\n\n';
const PLUGINS_MARK = /^<!-- [A-Z_]+_INITIATOR -->$/gm;
const PASTE = /^pasted-/;
const TYPED = /^user-(?:query|request|message|input|prompt)$/;

/** What to call a message that has no words of a person, by the first pattern that fits its tags or its opening. */
const NOUNS: [RegExp, string][] = [
  [/\bci\b/i, 'a CI event'],
  [/\bhook\b/i, "a hook's feedback"],
  [/notification/i, 'a notification'],
  [/attach/i, 'an attachment'],
  [/reminder|nudge|directive/i, 'an automatic reminder'],
];

/** A message without the text that machines added to it. What the user pasted keeps its wrapper. */
export function withoutEnvelopes(message: string): string {
  const text = withoutBanner(message.replace(PLUGINS_MARK, '').trim());
  const elements = elementsIn(text);
  if (elements.length === 0) return text;
  const prose = replacing(text, elements, () => '');
  const others = elements.filter(({ name, body }) => !MACHINE_NAME.test(name) && !speaksAsApp(name, body));
  const hasSections = others.some(({ name }) => !SETTING_NAME.test(name) && !PASTE.test(name) && !TYPED.test(name));
  const isBare = !prose && others.every(({ name }) => SIGNAL_NAME.test(name) || SETTING_NAME.test(name));
  const isMachines = (element: Element): boolean =>
    isBare || !others.includes(element) || (SETTING_NAME.test(element.name) && !hasSections);
  // A block that the user names or introduces is what the message is about.
  const isShown = ({ tag, start }: Element): boolean =>
    (/[-_]/.test(tag) && prose.includes(tag)) || text.slice(0, start).trimEnd().endsWith(':');
  const envelopes = elements.filter((element) => isMachines(element) && !isShown(element));
  return replacing(text, envelopes, ({ body }) => PASSED_ON.exec(body)?.[1] ?? '');
}

function speaksAsApp(name: string, body: string): boolean {
  return name.includes('-') && !PASTE.test(name) && !TYPED.test(name) && APPS_VOICE.test(body);
}

function withoutBanner(text: string): string {
  const isSystems = SYSTEM_BANNER.test(text);
  if (!isSystems && !MODE_BANNER.test(text)) return text;
  const divider = text.indexOf(DIVIDER);
  if (divider >= 0) return text.slice(divider + DIVIDER.length);
  return isSystems ? '' : text;
}

function ownWords(message: string): string {
  const text = withoutEnvelopes(message);
  const wrappers = elementsIn(text).filter(
    ({ name, start, end }) => PASTE.test(name) || (TYPED.test(name) && end - start === text.length),
  );
  return replacing(text, wrappers, ({ body }) => body.replace(/^\n|\n$/g, ''));
}

/** A noun for a message that a machine wrote. */
export function nounFor(message: string): string {
  const names = elementsIn(message).map(({ name }) => name);
  const label = `${names.join(' ')} ${message.trimStart().slice(0, 30)}`;
  return NOUNS.find(([pattern]) => pattern.test(label))?.[1] ?? 'an automatic message';
}

/** The event with only a person's words in it. A prompt that has none woke the agent, and asked for nothing. */
export function withOwnWords(event: SessionEvent): SessionEvent[] {
  if (event.kind === 'compaction' && event.keptPrompts) {
    return [{ ...event, keptPrompts: event.keptPrompts.map(ownWords).filter(Boolean) }];
  }
  if (event.kind !== 'user') return [event];
  const text = ownWords(event.text);
  if (text) return [{ ...event, text }];
  return event.form === 'prompt' ? [{ kind: 'wake', at: event.at, by: nounFor(event.text) }] : [];
}
