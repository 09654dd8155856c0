// The title and the parts of a plan or an issue.
import { clip } from '../../text/clip.ts';
import { listed, plainLine, proseLines } from './choices.ts';

const TITLE_LENGTH = 200;
const OUTLINE_LENGTH = 480;
const MOST_PARTS = 12;
const HEADING = /^#{1,4} /;
const ITEM = /^(?:[-*] |\d+[.)] )/;

/** The items under the heading that has most of them, with numbered steps and tick boxes counting double. */
function longestList(lines: string[]): string[] {
  const lists: string[][] = [[]];
  for (const line of lines) {
    if (HEADING.test(line)) lists.push([]);
    else if (ITEM.test(line)) lists.at(-1)?.push(line);
  }
  const sizeOf = (list: string[]): number => list.length * (/^\d|^. \[/.test(list[0] ?? '') ? 2 : 1);
  return lists.reduce((best, list) => (sizeOf(list) > sizeOf(best) ? list : best));
}

/** Numbered headings are the steps. Headings such as "Context" and "Tests" are in every plan, and say less than a list. */
export function partsOf(body: string): string | undefined {
  const lines = proseLines(body);
  const headings = lines.filter((line) => HEADING.test(line));
  const numbered = headings.filter((line) => /^#+ \W*(?:\S+ )?\d+\b/.test(line));
  const telling = headings.filter((line) => line.split(' ').length > 3);
  const parts = [numbered, telling].find(({ length }) => length > 1) ?? longestList(lines);
  const texts = (parts.length > 0 ? parts : headings).map((line) => plainLine(line.replace(/^[-*] (?:\[.\] )?/, '')));
  const more = texts.length > MOST_PARTS ? ` / and ${texts.length - MOST_PARTS} more` : '';
  return listed(texts.slice(0, MOST_PARTS), OUTLINE_LENGTH) + more || undefined;
}

export function outlineOf(plan: string): { title?: string; outline?: string } {
  const [first = '', ...rest] = plan.trim().split('\n');
  return { title: clip(plainLine(first), TITLE_LENGTH) || undefined, outline: partsOf(rest.join('\n')) };
}
