import type { TaskStatus } from '../../record/events.ts';
import { type Candidate, lineage, speaksOfPlan } from './candidate.ts';
import type { OutlineEntry } from './outline.ts';
import { readBox } from './status-words.ts';
import { bareStatus, plainTitle, readTitleMark } from './titles.ts';

export function boxItems(entries: OutlineEntry[]): Candidate[] {
  return entries.flatMap((entry) => {
    const box = readBox(entry.text);
    const title = plainTitle(box?.rest ?? '');
    if (!box || title === '') return [];
    const status = box.status === 'done' ? 'done' : (statusBesideBox(entry, box.rest, title) ?? box.status);
    // Some plans put a step's instructions after its box, unindented.
    const end = /^\s*\*\*Step \d/.test(box.rest) ? undefined : entry.end;
    return { ...candidate(entry, title, status), end, optional: box.optional };
  });
}

/** A box has two states, so authors say the others next to it. Only the box itself can say "done". */
function statusBesideBox(entry: OutlineEntry, text: string, title: string): TaskStatus | undefined {
  if (isStruck(text)) return 'dropped';
  const said = entry.stated ?? readTitleMark(title)?.status ?? bareStatus(entry.section.title);
  return said === 'active' || said === 'dropped' ? said : undefined;
}

function isStruck(text: string): boolean {
  return /^[\s*]*(?:[A-Z]{0,3}[\d.]{1,9} )?~~[^~]+~~(?:\W*$|\s*[(—–:-])/.test(text);
}

/** Items with no box: marked by a symbol or a word, or listed under a heading such as "Done". */
export function markedItems(entries: OutlineEntry[]): Candidate[] {
  const items = entries.flatMap((entry) => {
    const title = plainTitle(entry.text);
    const mark = readTitleMark(title);
    const status = entry.stated ?? mark?.status ?? (entry.parent ? undefined : bareStatus(entry.section.title));
    return status && !/^(?:none|nothing)?\W*$/i.test(title.replace(/\P{ASCII}/gu, 'x'))
      ? candidate(entry, mark?.rest.trim() || title, status)
      : [];
  });
  // Ticks and crosses by themselves are as often a list of features, or of dos and don'ts.
  const sources = new Set(items.map(({ source }) => source));
  const saysMore = entries.some(
    (entry) =>
      sources.has(entry) && (entry.stated || !/^[\s*]*[✅✓✔❌🚫]/u.test(entry.text) || bareStatus(entry.section.title)),
  );
  const isUnderPlanHeading = items.some(({ ancestors }) => speaksOfPlan(ancestors));
  return items.length > 1 && (isUnderPlanHeading || (saysMore && new Set(items.map(({ status }) => status)).size > 1))
    ? items
    : [];
}

function candidate(entry: OutlineEntry, title: string, status: TaskStatus): Candidate {
  const { line, titleEnd, end } = entry;
  return { title, status, line, titleEnd, end, source: entry, ancestors: lineage(entry).slice(1) };
}
