import { diffArrays, formatPatch, OMIT_HEADERS, type StructuredPatchHunk, structuredPatch } from 'diff';

/** Comparing is quadratic in the number of changed lines. Unlike a timeout, this limit gives the same result every time. */
const LIMIT = { maxEditLength: 500 };
const MAX_EXCERPT_LINES = 40;

export interface TextDiff {
  added: number;
  removed: number;
  /** The Markdown headings under which lines changed, in order. */
  headings: string[];
  /** The first changed lines that are not blank, each starting with `- ` or `+ `. They are not clipped. */
  excerpt: string[];
}

export interface Version {
  label: string;
  text: string;
}

/** Undefined when the texts are too different to compare. */
export function describeChange(before: string, after: string): TextDiff | undefined {
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(oldLines, newLines, LIMIT);
  if (!parts) return undefined;
  const removed = { sign: '-', headings: headingOfEachLine(oldLines), position: 0, count: 0 };
  const added = { sign: '+', headings: headingOfEachLine(newLines), position: 0, count: 0 };
  const headings = new Set<string>();
  const excerpt: string[] = [];

  for (const part of parts) {
    const side = part.added ? added : removed;
    if (part.added || part.removed) {
      side.count += part.count;
      part.value.forEach((line, offset) => {
        if (line.trim() === '') return;
        const heading = side.headings[side.position + offset];
        if (heading) headings.add(heading);
        excerpt.push(`${side.sign} ${line}`);
      });
    } else added.position += part.count;
    side.position += part.count;
  }
  return {
    added: added.count,
    removed: removed.count,
    headings: [...headings],
    excerpt: excerpt.slice(0, MAX_EXCERPT_LINES),
  };
}

/** Empty when the texts are the same. */
export function unifiedDiff(before: Version, after: Version): string {
  if (before.text === after.text) return '';
  const patch = structuredPatch('', '', before.text, after.text, undefined, undefined, { ...LIMIT, context: 3 });
  const hunks = patch?.hunks ?? [replacement(before.text, after.text)];
  const names = { oldFileName: '', newFileName: '', oldHeader: undefined, newHeader: undefined };
  return `--- ${before.label}\n+++ ${after.label}\n${formatPatch({ ...names, hunks }, OMIT_HEADERS)}`;
}

function replacement(before: string, after: string): StructuredPatchHunk {
  const lines = [...signedLines('-', before), ...signedLines('+', after)];
  return { oldStart: 1, oldLines: linesOf(before).length, newStart: 1, newLines: linesOf(after).length, lines };
}

function signedLines(sign: string, text: string): string[] {
  const lines = linesOf(text).map((line) => sign + line);
  return text === '' || text.endsWith('\n') ? lines : [...lines, '\\ No newline at end of file'];
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

function headingOfEachLine(lines: string[]): (string | undefined)[] {
  let heading: string | undefined;
  let fence: string | undefined;
  const frontMatterEnd = lines[0] === '---' ? lines.indexOf('---', 1) : -1;
  return lines.map((line, index) => {
    const marker = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
    if (fence) fence = marker?.startsWith(fence) && marker === line.trim() ? undefined : fence;
    else if (marker) fence = marker;
    else if (index > frontMatterEnd) heading = headingText(line, lines[index + 1] ?? '') ?? heading;
    return heading;
  });
}

function headingText(line: string, next: string): string | undefined {
  const isUnderlined = /^(?:={3,}|-{3,})\s*$/.test(next) && /^[\p{L}\d]/u.test(line);
  const text = /^ {0,3}#{1,6}\s(.*)/.exec(line)?.[1] ?? (isUnderlined ? line : undefined);
  return text?.trim().replace(/ #{1,6}$/, '');
}
