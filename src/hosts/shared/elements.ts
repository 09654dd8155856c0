// Finds the tagged blocks that stand by themselves in a message. Markup in a sentence, in a code block or inside
// another block is part of that text.

export interface Element {
  /** In lower case, with `-` between its words. */
  name: string;
  /** As it was written. */
  tag: string;
  attributes: string;
  body: string;
  start: number;
  end: number;
}

/** Each opening costs a search for its closing tag, so a message that is all markup is read only this far. */
const MOST_OPENINGS = 200;
const FENCE_OR_OPENING = /^ {0,3}(`{3,}|~{3,})|<([A-Za-z][\w-]{0,60})( [^<>\n]{0,1000})?>/gm;

export function elementsIn(text: string): Element[] {
  const elements: Element[] = [];
  if (!text.includes('</')) return elements;
  const marks = new RegExp(FENCE_OR_OPENING);
  let openings = 0;
  for (let mark = marks.exec(text); mark && openings < MOST_OPENINGS; mark = marks.exec(text)) {
    const [, fence, tag = '', attributes = ''] = mark;
    if (fence) {
      const closing = text.indexOf(fence, marks.lastIndex);
      if (closing < 0) break;
      marks.lastIndex = closing + fence.length;
      continue;
    }
    const start = mark.index;
    const startsLine = start === (elements.at(-1)?.end ?? 0) || text[start - 1] === '\n';
    const endsLine = text[marks.lastIndex] === '\n' && /\S/.test(text.slice(text.lastIndexOf('\n', start) + 1, start));
    if (!startsLine && !endsLine) continue;
    openings++;
    // Around a paste, the closing tag repeats the attributes, so that the pasted text cannot close it.
    const closing = [`</${tag}${attributes}>`, `</${tag}>`].find((form) => text.includes(form, marks.lastIndex));
    if (!closing) continue;
    const body = text.slice(marks.lastIndex, text.indexOf(closing, marks.lastIndex));
    marks.lastIndex += body.length + closing.length;
    elements.push({ name: tag.toLowerCase().replaceAll('_', '-'), tag, attributes, body, start, end: marks.lastIndex });
  }
  return elements;
}

export function attributeOf({ attributes }: Element, name: string): string | undefined {
  return new RegExp(` ${name}="([^"]+)"`).exec(attributes)?.[1];
}

/** The text with something else in place of these elements, which are in order. */
export function replacing(text: string, elements: Element[], replacement: (element: Element) => string): string {
  const pieces = elements.flatMap((element, index) => [
    text.slice(elements[index - 1]?.end ?? 0, element.start),
    replacement(element),
  ]);
  return (pieces.join('') + text.slice(elements.at(-1)?.end ?? 0)).trim();
}
