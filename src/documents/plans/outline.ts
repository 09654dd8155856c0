import markdownIt, { type Token } from 'markdown-it';
import type { TaskStatus } from '../../record/events.ts';
import { readBox, statusOfField } from './status-words.ts';
import { plainTitle } from './titles.ts';

/** Lines are counted from 0. */
interface Part {
  line: number;
  /** The first line after its title. */
  titleEnd: number;
  /** From a `Status:` line under it. */
  stated?: TaskStatus;
}

/** A heading, or the whole document at level 0. */
export interface OutlineSection extends Part {
  title: string;
  level: number;
  parent?: OutlineSection;
}

/** A list item, or a checkbox on a line of its own. */
export interface OutlineEntry extends Part {
  text: string;
  end: number;
  section: OutlineSection;
  parent?: OutlineEntry;
}

export interface Table {
  section: OutlineSection;
  /** The first is the header. */
  rows: { line: number; cells: string[] }[];
}

export interface Outline {
  lines: string[];
  root: OutlineSection;
  sections: OutlineSection[];
  entries: OutlineEntry[];
  tables: Table[];
  /** Lines of paragraphs outside any list. */
  prose: string[];
}

/** A list inside a list takes two levels, so this allows lists 49 deep. */
const MAX_NESTING = 100;
// With `html` off, boxes inside comments would count.
const parser = markdownIt({ html: true, maxNesting: MAX_NESTING }).disable(['inline', 'linkify', 'text_join']);

const STATUS_LINE =
  /^[^\p{L}\d]{0,8}(?:status|state|estado|statut|статус|状态|狀態|ステータス|상태)[*_ ]{0,3}[:：](.*)/iu;
const BULLET = /^(?:[-*+•–]|\d{1,9}[.)])\s*/;
/** A line that opens a new thought, where a wrapped title would simply go on. */
const NEW_THOUGHT = /^(?:[*_]|[\p{Lu}][\p{L} ]{0,30}:|[-•<])/u;

/** The structure of a Markdown text without its code and comments. Undefined when it is nested too deeply. */
export function readOutline(text: string): Outline | undefined {
  const tokens = parser.parse(text, {});
  if (tokens.some(({ level, nesting }) => level + nesting >= MAX_NESTING)) return undefined;
  const root: OutlineSection = { title: '', level: 0, line: 0, titleEnd: 0 };
  const outline: Outline = { lines: text.split('\n'), root, sections: [], entries: [], tables: [], prose: [] };
  const openItems: OutlineEntry[] = [];

  tokens.forEach((token, index) => {
    const [line, end] = token.map ?? [0, 0];
    const content = tokens[index + 1]?.content ?? '';
    const section = outline.sections.at(-1) ?? root;
    if (token.type === 'heading_open') addSection(outline, Number(token.tag.slice(1)), content, line, end);
    else if (token.type === 'list_item_open') {
      const entry: OutlineEntry = { text: '', line, titleEnd: line, end, section, parent: openItems.at(-1) };
      openItems.push(entry);
      outline.entries.push(entry);
    } else if (token.type === 'list_item_close') openItems.pop();
    else if (token.type === 'table_open') outline.tables.push({ section, rows: [] });
    else if (token.type === 'tr_open') outline.tables.at(-1)?.rows.push({ line, cells: [] });
    else if (/^t[hd]_open$/.test(token.type)) outline.tables.at(-1)?.rows.at(-1)?.cells.push(content);
    else addLines(outline, visibleText(token, content), line, openItems.at(-1));
  });
  return outline;
}

function visibleText({ type, content }: Token, inline: string): string {
  if (type === 'paragraph_open') return inline;
  // To Markdown, a list indented by a tab is code, and one right under `<details>` is HTML.
  if (type === 'code_block') return BULLET.test(content.trimStart()) ? content : '';
  if (type !== 'html_block' || /^\s*<(?:pre|script|style|textarea)/i.test(content)) return '';
  return content.replace(/<!--[\s\S]*?(?:-->|$)|```[\s\S]*?(?:```|$)/g, (hidden) => hidden.replace(/.+/g, ''));
}

function addSection(outline: Outline, level: number, text: string, line: number, titleEnd: number): void {
  let parent = outline.sections.at(-1) ?? outline.root;
  const stated = STATUS_LINE.exec(text)?.[1];
  if (stated !== undefined) parent.stated ??= statusOfField(stated);
  while (parent.parent && parent.level >= level) parent = parent.parent;
  outline.sections.push({ title: plainTitle(text), level, line, titleEnd, parent });
}

function addLines(outline: Outline, text: string, firstLine: number, item: OutlineEntry | undefined): void {
  if (text === '') return;
  const section = outline.sections.at(-1) ?? outline.root;
  text.split('\n').forEach((raw, offset) => {
    const [words, line] = [raw.trim(), firstLine + offset];
    const stated = STATUS_LINE.exec(words)?.[1];
    const unbulleted = words.replace(BULLET, '');
    const isBox = readBox(unbulleted) !== undefined;
    // A line that is not indented belongs to the heading, though Markdown joins it to the item above.
    const parent = /^\s/.test(outline.lines[line] ?? '') ? item : undefined;
    if (stated !== undefined && !isBox) {
      const owner = (item?.text === '' ? item.parent : parent) ?? section;
      owner.stated ??= statusOfField(stated);
    } else if (item?.text === '') Object.assign(item, { text: words, titleEnd: line + 1 });
    else if (isBox)
      outline.entries.push({ text: unbulleted, line, titleEnd: line + 1, end: line + 1, section, parent });
    else if (item?.titleEnd === line && !NEW_THOUGHT.test(words))
      Object.assign(item, { text: `${item.text} ${words}`, titleEnd: line + 1 });
    else if (!item) {
      if (section.parent && /^status$/i.test(section.title) && line <= section.titleEnd + 1)
        section.parent.stated ??= statusOfField(words);
      outline.prose.push(words);
    }
  });
}
