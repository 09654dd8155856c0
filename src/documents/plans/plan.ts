import type { TaskItem, TaskStatus } from '../../record/events.ts';

export interface PlanItem extends TaskItem {
  /** Counted from 1. Absent where the format has no lines to point at. */
  line?: number;
  /** 0 for an item that is not under another. */
  depth: number;
  /** The author marked it as optional or left it behind in finished work, so it is never offered as the next step. */
  optional?: boolean;
  /** The item's own further text: the lines under it, or its description. */
  body?: string;
}

export interface Plan {
  title?: string;
  /** What the author says of the plan as a whole, whatever its boxes say. */
  status?: TaskStatus;
  /** Past a limit there are no items, since part of a plan would give false counts. */
  skipped?: 'too large' | 'nested too deeply';
  /** Flat, in the order of the file. */
  items: PlanItem[];
}
