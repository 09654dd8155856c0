// A model's Markdown as a tree of headings, paragraphs and list items. Code, tables and quotations are left out.

export interface Block {
  kind: 'heading' | 'paragraph' | 'item';
  /** On one line, without emphasis or list marks. */
  text: string;
  /** The number of an item in a numbered list. */
  number?: number;
  /** The writer stressed its opening. */
  stressed: boolean;
  /** Code or a table follows, without which its last sentence may mean nothing. */
  introduces: boolean;
  children: Block[];
}

const FENCE = /^\s*(?:```|~~~)/;
const NOT_PROSE = /^\s*(?:[|>│┌└├╭╰]|::|[-=*_─]{3,}\s*$)/;
const ITEM = /^(\s*)(?:[-*+•]|(\d{1,3})[.)])\s+(.*)/;
const HEADING = /^(#{1,6})\s+(.*)/;
/** Some hosts ask for a summary whose parts are in tags. */
const TAG = /^\s*<(\/?)([a-z][a-z_]*)>\s*(.*?)(?:<\/\2>)?\s*$/;
const ALL_BOLD = /^\s*\*\*[^*]+\*\*:?\s*$/;

// A block is a child of the nearest one before it that has a lower rank.
const RANK = { tag: 0, boldLine: 7, paragraph: 8, item: 9 };

function plain(markdown: string): string {
  return markdown
    .replace(/\[([^\]\n]{1,200})\]\((?!https?:)[^)\n]{1,400}\)/g, '$1')
    .replaceAll('**', '')
    .replace(/\s+/g, ' ')
    .trim();
}

export function blocksOf(markdown: string): Block[] {
  const top: Block[] = [];
  const open: { block: Block; rank: number }[] = [];
  const closeFrom = (rank: number): void => {
    while ((open.at(-1)?.rank ?? -1) >= rank) open.pop();
  };
  const add = (kind: Block['kind'], rank: number, text: string, number?: number): void => {
    closeFrom(rank);
    // A paragraph owns the list below it only if it announces one.
    const above = open.at(-1)?.block;
    if (above?.kind === 'paragraph' && !/[:：]$/.test(above.text)) open.pop();
    const block = { kind, text: plain(text), number, stressed: text.startsWith('**'), introduces: false, children: [] };
    (open.at(-1)?.block.children ?? top).push(block);
    open.push({ block, rank });
  };

  let fenced = false;
  for (const line of markdown.split('\n')) {
    const isFence = FENCE.test(line);
    if (isFence) fenced = !fenced;
    const last = open.at(-1);
    if (fenced || isFence || NOT_PROSE.test(line)) {
      if (last) last.block.introduces = true;
      continue;
    }
    if (line.trim() === '') continue;
    const indent = line.length - line.trimStart().length;
    const [item, heading, tag] = [ITEM.exec(line), HEADING.exec(line), TAG.exec(line)];
    if (item) add('item', RANK.item + indent, item[3] ?? '', item[2] ? Number(item[2]) : undefined);
    else if (heading) add('heading', heading[1]?.length ?? 1, heading[2] ?? '');
    else if (tag?.[1]) closeFrom(RANK.tag);
    else if (tag) {
      add('heading', RANK.tag, tag[2]?.replaceAll('_', ' ') ?? '');
      if (tag[3]) add('paragraph', RANK.paragraph, tag[3]);
    } else if (indent > 0 && last && last.rank >= RANK.item) add('paragraph', RANK.item + indent, line.trim());
    else if (ALL_BOLD.test(line)) add('heading', RANK.boldLine, line.trim());
    else add('paragraph', RANK.paragraph, line.trim());
  }
  return top;
}
