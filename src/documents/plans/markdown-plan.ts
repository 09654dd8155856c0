import type { TaskStatus } from '../../record/events.ts';
import type { Candidate } from './candidate.ts';
import { type HeadingItem, headingItems } from './heading-items.ts';
import { boxItems, markedItems } from './list-items.ts';
import { type Outline, type OutlineSection, readOutline } from './outline.ts';
import type { Plan, PlanItem } from './plan.ts';
import { countsItems, namesTasks, tableItems } from './table-items.ts';
import { stepLabel } from './titles.ts';

const OPTIONAL = /^(?:[\d. ]{0,9})optional\b|[([]optional\b|\boptional\W{0,3}$|: optional\b/i;
const CURRENT_STEP = /^[\W_]{0,4}current(?:ly (?:in|on|at)| (?:phase|step|task)[*_]{0,2}:)[*_ ]{1,4}(.{1,40})/i;

export function readMarkdownPlan(text: string, declared: TaskStatus | undefined): Plan {
  const outline = readOutline(text);
  if (!outline) return { items: [], skipped: 'nested too deeply' };
  const [first] = outline.sections;
  const top = first?.level === 1 && !outline.sections.slice(1).some(({ level }) => level === 1) ? first : undefined;
  const status = declared ?? outline.root.stated ?? top?.stated;
  const candidates = chooseItems(outline, top).sort((a, b) => a.line - b.line);
  const items = toItems(candidates, outline, status);
  markCurrentStep(items, outline);
  return { title: first?.level === 1 ? first.title : undefined, status, items };
}

/** A plan often tells its progress twice, as in boxes and a summary table. Each step should count once. */
function chooseItems({ sections, entries, tables }: Outline, top: OutlineSection | undefined): Candidate[] {
  const boxes = boxItems(entries);
  const headings = headingItems(sections.filter((section) => section !== top));
  if (boxes.length > 0) {
    const steps = headings.filter(({ title }) => stepLabel(title));
    const rows = tables.filter(namesTasks).flatMap(tableItems);
    return [...boxes, ...(addToBoxes(steps, boxes) ? steps : []), ...(rows.length > boxes.length ? rows : [])];
  }
  const rows = tables.filter((table) => !countsItems(table)).flatMap(tableItems);
  const items = rows.length > headings.length ? rows : headings.length > 0 ? headings : markedItems(entries);
  // A table of counts stands in for the items only where the plan does not list them.
  const groups = tables.filter(countsItems).flatMap(tableItems);
  return groups.length > items.length ? groups : items;
}

/** Whether some heading's status says what the boxes under it do not. */
function addToBoxes(steps: HeadingItem[], boxes: Candidate[]): boolean {
  const statusesUnder = new Map<unknown, Set<TaskStatus>>();
  for (const { ancestors, status } of boxes) {
    for (const part of ancestors) statusesUnder.set(part, (statusesUnder.get(part) ?? new Set()).add(status));
  }
  for (const step of steps) {
    if (!step.isMarked) step.status = statusOfParts(statusesUnder.get(step.source));
  }
  return steps.some(({ source, status, isMarked }) => isMarked && !agrees(status, statusesUnder.get(source)));
}

function statusOfParts(parts: Set<TaskStatus> | undefined): TaskStatus {
  return parts?.has('done') && !parts.has('open') && !parts.has('active') ? 'done' : 'open';
}

function agrees(status: TaskStatus, parts: Set<TaskStatus> | undefined): boolean {
  return status === 'done' ? statusOfParts(parts) === 'done' : (parts?.has(status) ?? false);
}

function toItems(
  candidates: Candidate[],
  { lines, sections }: Outline,
  planStatus: TaskStatus | undefined,
): PlanItem[] {
  const made = new Map<unknown, PlanItem>();
  const numbered = new Map<string, PlanItem>();
  const optionalSections = new Set<unknown>(sections.filter(({ title }) => OPTIONAL.test(title)));
  const headingLines = new Set(sections.map(({ line }) => line));

  return candidates.map(({ title, status, line, titleEnd, end, source, ancestors, optional }, index) => {
    // Kiro nests by number alone: 2.1 is under 2 however it is indented.
    const number = /^\d+(?:\.\d+)*/.exec(title)?.[0];
    const parent =
      numbered.get(number?.split('.').slice(0, -1).join('.') ?? '') ??
      made.get(ancestors.find((part) => made.has(part)));
    const item: PlanItem = { title, status, line: line + 1, depth: parent ? parent.depth + 1 : 0 };

    const isLeftBehind =
      status === 'open' && [planStatus, parent?.status].some((over) => over === 'done' || over === 'dropped');
    const isOptional =
      optional || parent?.optional || OPTIONAL.test(title) || ancestors.some((part) => optionalSections.has(part));
    if (isOptional || isLeftBehind) item.optional = true;

    const under = lines.slice(titleEnd, Math.min(end ?? lines.length, candidates[index + 1]?.line ?? lines.length));
    const nextHeading = under.findIndex((_, offset) => headingLines.has(titleEnd + offset));
    const body = dedent(nextHeading === -1 ? under : under.slice(0, nextHeading));
    if (body) item.body = body;

    if (source) made.set(source, item);
    if (number) numbered.set(number, item);
    return item;
  });
}

function dedent(lines: string[]): string {
  const indent = /^\s*/.exec(lines.find((line) => line.trim() !== '') ?? '')?.[0] ?? '';
  return lines
    .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line))
    .join('\n')
    .trim();
}

/** Follows a note such as "Currently in Phase 2". */
function markCurrentStep(items: PlanItem[], { prose }: Outline): void {
  const current = stepLabel(prose.map((line) => CURRENT_STEP.exec(line)?.[1]).find(Boolean) ?? '');
  if (!current) return;
  const item = items.find(({ title }) => {
    const label = stepLabel(title);
    return label?.kind === current.kind && label.number === current.number;
  });
  if (item?.status === 'open') item.status = 'active';
}
