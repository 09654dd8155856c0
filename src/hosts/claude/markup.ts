import { elementsIn } from '../shared/elements.ts';
import { withoutEnvelopes } from '../shared/envelopes.ts';

/** Messages of the client that older releases do not mark as its own. */
const CLIENTS_MESSAGE =
  /^(?:Caveat: The messages below were generated|This session is being continued from a previous|Base directory for this skill:|Operation stopped by hook|\w+ hook (?:feedback|additional context):|Session record from dogear|\[Request interrupted by user|Unknown (?:slash command|skill): \S+$|Tool loaded\.$|<tick>[^<]*<\/tick>$)/;
const IMAGE_PLACEHOLDER = /\[Image(?: #\d+|:? (?:source:|original) [^\]\n]{1,500})\] ?/g;

/** What is left of one block of a user-role message without the client's and the app's own text. */
export function personsWords(text: string): string {
  const words = withoutEnvelopes(text.replace(IMAGE_PLACEHOLDER, ''));
  return CLIENTS_MESSAGE.test(words) ? '' : words;
}

/** The same for a whole message. A person types one block, so a tagged block beside plain words is an app's. */
export function wordsIn(texts: string[]): string {
  const blocks = texts.map(personsWords).filter(Boolean);
  const hasPlainWords = blocks.some((block) => !block.startsWith('<'));
  return blocks.filter((block) => !(hasPlainWords && isAttached(block))).join('\n');
}

function isAttached(block: string): boolean {
  const [first] = elementsIn(block);
  return first?.start === 0 && first.end === block.length && /^(?!pasted-|user-).+-/.test(first.name);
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
