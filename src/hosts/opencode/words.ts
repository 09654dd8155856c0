import type { Content } from './message.ts';

/** Plugins send prompts as the user does, and some sign them. */
const PLUGIN_SIGNATURE = /<!-- \w+_INTERNAL_\w+ -->$/;
/** `opencode run` puts an argument that has a space in quotes. */
const QUOTED_ARGUMENT = /^"(.*)"$/s;

function unquoted(text: string): string {
  const inner = QUOTED_ARGUMENT.exec(text)?.[1];
  return inner?.includes(' ') && !/(?<!\\)"/.test(inner) ? inner.replaceAll('\\"', '"').trim() : text;
}

/** What a message in the user's role says, in either version. */
export function promptContent(message: string, at: number): Content {
  const whole = message.trim();
  if (!whole) return { events: [] };
  const text = PLUGIN_SIGNATURE.test(whole) ? '' : unquoted(whole);
  return text
    ? { events: [{ kind: 'user', at, form: 'prompt', text }] }
    : { notice: "a plugin's reminder", events: [] };
}
