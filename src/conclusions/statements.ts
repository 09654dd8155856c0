// Cuts a model's text into statements that can each be read alone.

import { bytesOf } from '../text/clip.ts';
import { splitSentences } from '../text/sentences.ts';
import type { Block } from './blocks.ts';
import {
  findingStrength,
  isForeign,
  isOutdatedPart,
  mayStillHold,
  onlyCounts,
  qualifies,
  refersBack,
  reportsFault,
} from './cues.ts';

export interface Statement {
  /** Whole sentences, or a whole list item. */
  text: string;
  /** The heading or item that it stood under. */
  lead?: string;
  /** How likely it is to matter later, by its own words and place. It is 1 for a plain sentence, and 0 for one that is never quoted. */
  weight: number;
  /** It is a list, or an item of one. */
  listed?: boolean;
  /** It is not in English, so its weight says little. */
  foreign?: boolean;
  /** It reports a fault, which any later edit may have mended. */
  fault?: boolean;
}

/** From this weight on, a statement settles something, and does not just describe. */
export const SETTLING = 2;
export const DEAD_END_WEIGHT = 2.5;

const SHORTEST = 28;
const FEWEST_WORDS = 5;
const LONGEST = 340;
const LONGEST_LEAD = 80;
const STRESSED = 1.2;
const ASKS = /[?？؟]["')]?$/;
const OPENS_LIST = /[:：]$/;
const LABEL = /^[^:：.`]{3,40}(?=[:：])/;

function withoutStop(text: string): string {
  return text.replace(/\s*[:：.]$/, '');
}

/** Each sentence, joined to the one before if it leans on that. */
function thoughtsIn(text: string): string[] {
  const thoughts: string[] = [];
  for (const sentence of splitSentences(text)) {
    const joins = thoughts.length > 0 && (qualifies(sentence) || (refersBack(sentence) && mayStillHold(sentence)));
    thoughts.push(joins ? thoughts.pop() + sentence : sentence);
  }
  return thoughts.map((thought) => thought.trim());
}

/** A short item is quoted with all that is under it, so that a problem does not lose its fix. */
function wholeOf({ text, children, introduces }: Block): string | undefined {
  if (introduces && OPENS_LIST.test(text)) return undefined;
  const below = children.map(wholeOf);
  if (below.includes(undefined)) return undefined;
  const list = below.map((part = '') => withoutStop(part)).join('; ');
  const whole = list ? `${withoutStop(text)}: ${list}` : text;
  return bytesOf(whole) <= LONGEST ? whole : undefined;
}

function statement(text: string, lead: string | undefined, prominence: number): Statement[] {
  const size = bytesOf(text);
  if (size < SHORTEST || size > LONGEST || ASKS.test(text) || OPENS_LIST.test(text)) return [];
  if (/^[ -~]*$/.test(text) && text.split(' ').length < FEWEST_WORDS) return [];
  if (!mayStillHold(text) || refersBack(text) || onlyCounts(text) || isOutdatedPart(LABEL.exec(text)?.[0] ?? ''))
    return [];
  const strength = Math.max(findingStrength(text), findingStrength(lead ?? '') - 1);
  const weight = Math.round(prominence * (1 + strength / 2) * 10) / 10;
  return [
    {
      text,
      lead,
      weight,
      foreign: isForeign(text) || undefined,
      fault: reportsFault(`${lead ?? ''} ${text}`) || undefined,
    },
  ];
}

/** `isPart` says that the block is one of a summary's standard parts, whose title tells nothing. */
function statementsOfBlock(block: Block, lead: string | undefined, isPart: boolean): Statement[] {
  const { kind, text, children, stressed } = block;
  const prominence = stressed ? STRESSED : 1;
  const thoughts = kind === 'heading' ? [text] : thoughtsIn(text);
  const title = kind === 'heading' || children.length > 0 ? thoughts.at(-1) : undefined;
  if (title !== undefined && (isOutdatedPart(title) || ASKS.test(title))) return [];
  if (isPart && title !== undefined) return children.flatMap((child) => statementsOfBlock(child, undefined, false));

  const ownLead = kind === 'item' ? lead : undefined;
  const isOneThing = kind === 'item' || (kind === 'paragraph' && title === text);
  const together = statement((isOneThing && wholeOf(block)) || '', ownLead, prominence);
  if (together.length) return together.map((whole) => ({ ...whole, listed: true }));
  const sentences = (title === undefined ? thoughts : thoughts.slice(0, -1)).flatMap((thought, index) =>
    // A later sentence of an item is about what its first one names.
    index === 0
      ? statement(thought, ownLead, prominence).map((first) => ({ ...first, listed: kind === 'item' || undefined }))
      : kind === 'item'
        ? []
        : statement(thought, undefined, 1),
  );
  // A list cannot be quoted apart from its title.
  const listed = title !== undefined && title.length <= LONGEST_LEAD && !refersBack(title) ? children : [];
  return [
    ...sentences,
    ...listed.flatMap((child) => statementsOfBlock(child, withoutStop(title ?? '').replace(/^\d+[.)] /, ''), false)),
  ];
}

export function statementsOf(blocks: Block[], areParts: boolean): Statement[] {
  return blocks.flatMap((block) => statementsOfBlock(block, undefined, areParts));
}
