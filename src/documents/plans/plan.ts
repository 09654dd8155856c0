import type { TaskItem } from '../../record/events.ts';

export interface PlanItem extends TaskItem {
  /** Counted from 1. Absent where the format has no lines to point at. */
  line?: number;
  /** 0 for an item that is not under another. */
  depth: number;
  /** The author marked it as optional, so it is never offered as the next step. */
  optional?: boolean;
  /** The item's own further text: the lines under it, or its description. */
  body?: string;
}

export interface Plan {
  title?: string;
  /** Flat, in the order of the file. */
  items: PlanItem[];
}
