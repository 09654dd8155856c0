// The client puts its own text into user-role messages, mostly inside tags. Only tags known to be its own are
// removed, since people write markup too.
const MACHINE_TAGS = [
  'system-reminder',
  'ide_\\w+',
  '(?:task|agent|bash)-notification',
  'local-command-\\w+',
  'bash-std(?:out|err)',
  '[a-z-]+-hook',
  'teammate-message',
  'cross-session-message',
  'new-diagnostics',
  'tick',
];
const MACHINE_OPENING = `<(${MACHINE_TAGS.join('|')})(?: [^<>\\n]{0,500})?>`;
const MACHINE_MESSAGE =
  /^(?:Caveat: The messages below were generated|This session is being continued from a previous|Base directory for this skill:|Another Claude session sent a message|Operation stopped by hook|\w+ hook (?:feedback|additional context):|Session record from dogear|\[Request interrupted by user|Unknown (?:slash command|skill): \S+$|Tool loaded\.$)/;
const IMAGE_PLACEHOLDER = /\[Image(?: #\d+|:? (?:source:|original) [^\]\n]{1,500})\] ?/g;

/** What a person wrote in one block of a user-role message; empty when it is all the client's. */
export function personsWords(text: string): string {
  const words = withoutMachineTags(text).replace(IMAGE_PLACEHOLDER, '').trim();
  return MACHINE_MESSAGE.test(words) ? '' : words;
}

function withoutMachineTags(text: string): string {
  if (!text.includes('</')) return text;
  const openings = new RegExp(MACHINE_OPENING, 'g');
  let kept = '';
  let from = 0;
  for (let opening = openings.exec(text); opening; opening = openings.exec(text)) {
    if (text[opening.index - 1] === '`') continue;
    const closing = `</${opening[1]}>`;
    const end = text.indexOf(closing, opening.index);
    if (end < 0) break;
    kept += text.slice(from, opening.index);
    from = end + closing.length;
    openings.lastIndex = from;
  }
  return kept + text.slice(from);
}

/** What stands between the first `<tag>` and the `</tag>` after it. */
export function tagged(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = start < 0 ? -1 : text.indexOf(`</${tag}>`, start);
  return end < 0 ? undefined : text.slice(start + tag.length + 2, end);
}

export function unescaped(text: string): string {
  return text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}
