import { type Candidate, lineage, speaksOfPlan } from './candidate.ts';
import type { Table } from './outline.ts';
import { readBox, readStatusWord, statusOfField } from './status-words.ts';
import { plainTitle } from './titles.ts';

const STATUS_HEADER =
  /^(?:(?:\w+ )?status|state|progress|done\??|completed?\??|estado|statut|статус|状态|狀態|进度|ステータス|상태|[✅✓✔☑]?)$/iu;
const TASK_HEADER = /\b(?:task|step|todo|action)s?\b|任务|タスク|작업|задача/i;
const NAMING_HEADERS = [
  TASK_HEADER,
  /title|name|item|feature|story|phase|milestone|deliverable/i,
  /description|summary|what/i,
];
const TITLE_HEADERS = [...NAMING_HEADERS, /(?:)/];
const WORK_HEADER = /task|step|phase|milestone|story|item|done/i;
const IDENTIFIER = /^(?:[A-Za-z#]{0,6}[ -]?\d[\d.a-z-]{0,6})?$/;

const COUNT_HEADER =
  /^(?:counts?|totals?|number|qty|(?:(?:#|no\.?|number|total) (?:of )?)?(?:items|tasks|stories|issues)|done|completed?|open|remaining|数量|件数)$/i;
const NUMBER = /^~?\d[\d\s.,/%()]*(?:(?:of \d+|items?|tasks?)[\d\s.,/%()]*)?$/i;
const LEGEND_HEADER = /^(?:meaning|means|definition|legend)$/i;

interface Column {
  name: string;
  cells: string[];
}

function columnsOf({ rows: [header, ...rows] }: Table): Column[] {
  return (header?.cells ?? []).map((name, index) => ({
    name: plainTitle(name),
    cells: rows.map(({ cells }) => plainTitle(cells[index] ?? '')),
  }));
}

function holdsNumbers({ cells }: Column): boolean {
  return cells.some((cell) => NUMBER.test(cell)) && cells.every((cell) => NUMBER.test(cell) || /^[-–—]?$/.test(cell));
}

function holdsCounts(column: Column): boolean {
  return COUNT_HEADER.test(column.name) && holdsNumbers(column);
}

/** Each row stands for several items, as in "Backend | 5 tasks | 60%". */
export function countsItems(table: Table): boolean {
  return columnsOf(table).some(holdsCounts);
}

/** A tally or a legend has one row for each status, and says how many items have it or what it means. */
function isAboutStatuses(statuses: Column, columns: Column[]): boolean {
  if (new Set(statuses.cells).size < statuses.cells.length) return false;
  const [first, second] = columns;
  if (first !== statuses) return columns.every((column) => column === statuses || holdsCounts(column));
  return second !== undefined && (LEGEND_HEADER.test(second.name) || (holdsNumbers(second) && !namesRows(columns)));
}

/** In "Status | # | Task" the number is an identifier. */
function namesRows(columns: Column[]): boolean {
  return (
    !columns.some(holdsCounts) &&
    columns.some((column) => NAMING_HEADERS.some((header) => header.test(column.name)) && !holdsNumbers(column))
  );
}

export function namesTasks({ rows }: Table): boolean {
  return rows[0]?.cells.some((cell) => TASK_HEADER.test(cell)) ?? false;
}

/** The rows of a table that has a status column. */
export function tableItems(table: Table): Candidate[] {
  const columns = columnsOf(table);
  const statuses = columns.find(({ name, cells }) => {
    const filled = cells.filter((cell) => cell !== '');
    const known = filled.filter((cell) => statusOfField(cell)).length;
    return STATUS_HEADER.test(name) && known > 0 && known * 2 >= filled.length;
  });
  const others = columns.filter((column) => column !== statuses);
  const worded = others.filter(({ cells }) => !cells.every((cell) => IDENTIFIER.test(cell)));
  const titles = TITLE_HEADERS.flatMap((pattern) => worded.filter(({ name }) => pattern.test(name)))[0] ?? others[0];
  if (!statuses || !titles || isAboutStatuses(statuses, columns)) return [];

  const ancestors = lineage(table.section);
  // Ticks and crosses by themselves are as often a table of what a product supports.
  const saysMore = statuses.cells.some((cell) => readStatusWord(cell) || readBox(cell) || /[🚧🔄⏳⬜]/u.test(cell));
  if (!saysMore && !speaksOfPlan(ancestors) && !columns.some(({ name }) => WORK_HEADER.test(name))) return [];
  return table.rows.slice(1).flatMap(({ line }, index) => {
    const title = titles.cells[index];
    if (!title || /^totals?:?$/i.test(title)) return [];
    const status = statusOfField(statuses.cells[index] ?? '') ?? 'open';
    return { title, status, line, titleEnd: line + 1, end: line + 1, ancestors };
  });
}
