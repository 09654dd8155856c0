import { type Candidate, lineage, speaksOfPlan } from './candidate.ts';
import type { Table } from './outline.ts';
import { readBox, readStatusWord, statusOfField } from './status-words.ts';
import { plainTitle } from './titles.ts';

const STATUS_HEADER =
  /^(?:(?:\w+ )?status|state|progress|done\??|completed?\??|estado|statut|статус|状态|狀態|进度|ステータス|상태|[✅✓✔☑]?)$/iu;
const TASK_HEADER = /\b(?:task|step|todo|action)s?\b|任务|タスク|작업|задача/i;
const TITLE_HEADERS = [
  TASK_HEADER,
  /title|name|item|feature|story|phase|milestone|deliverable/i,
  /description|summary|what/i,
  /(?:)/,
];
const WORK_HEADER = /task|step|phase|milestone|story|item|done/i;
const IDENTIFIER = /^(?:[A-Za-z#]{0,6}[ -]?\d[\d.a-z-]{0,6})?$/;

export function namesTasks({ rows }: Table): boolean {
  return rows[0]?.cells.some((cell) => TASK_HEADER.test(cell)) ?? false;
}

/** The rows of a table that has a status column. */
export function tableItems({ section, rows: [header, ...rows] }: Table): Candidate[] {
  const columns = (header?.cells ?? []).map((name, index) => ({
    name: plainTitle(name),
    cells: rows.map(({ cells }) => plainTitle(cells[index] ?? '')),
  }));
  const statuses = columns.find(({ name, cells }) => {
    const filled = cells.filter((cell) => cell !== '');
    const known = filled.filter((cell) => statusOfField(cell)).length;
    return STATUS_HEADER.test(name) && known > 0 && known * 2 >= filled.length;
  });
  const others = columns.filter((column) => column !== statuses);
  const worded = others.filter(({ cells }) => !cells.every((cell) => IDENTIFIER.test(cell)));
  const titles = TITLE_HEADERS.flatMap((pattern) => worded.filter(({ name }) => pattern.test(name)))[0] ?? others[0];
  if (!statuses || !titles) return [];

  const ancestors = lineage(section);
  // Ticks and crosses by themselves are as often a table of what a product supports.
  const saysMore = statuses.cells.some((cell) => readStatusWord(cell) || readBox(cell) || /[🚧🔄⏳⬜]/u.test(cell));
  if (!saysMore && !speaksOfPlan(ancestors) && !columns.some(({ name }) => WORK_HEADER.test(name))) return [];
  return rows.flatMap(({ line }, index) => {
    const title = titles.cells[index];
    if (!title || /^totals?:?$/i.test(title)) return [];
    const status = statusOfField(statuses.cells[index] ?? '') ?? 'open';
    return { title, status, line, titleEnd: line + 1, end: line + 1, ancestors };
  });
}
