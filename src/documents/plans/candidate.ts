import type { TaskItem } from '../../record/events.ts';
import type { OutlineEntry, OutlineSection } from './outline.ts';

/** Something in a Markdown document that has a status, before it is known whether it counts as an item. */
export interface Candidate extends TaskItem {
  /** Counted from 0. The body runs from `titleEnd` to `end` or the next item. */
  line: number;
  titleEnd: number;
  end?: number;
  optional?: boolean;
  /** What it was made from, if other things can lie under that. */
  source?: OutlineEntry | OutlineSection;
  /** What it lies under, nearest first. */
  ancestors: (OutlineEntry | OutlineSection)[];
}

export function lineage(part: OutlineEntry | OutlineSection | undefined): (OutlineEntry | OutlineSection)[] {
  return part ? [part, ...lineage(part.parent ?? ('section' in part ? part.section : undefined))] : [];
}

const PLAN_HEADING = /\b(?:plan|tasks|to-?dos?|progress|roadmap|steps|milestones|checklist)\b|计划|任务|进度/i;

export function speaksOfPlan(parts: (OutlineEntry | OutlineSection)[]): boolean {
  return parts.some((part) => 'title' in part && PLAN_HEADING.test(part.title));
}
