import { asString } from '../../text/json.ts';
import { readFrontMatter } from '../front-matter.ts';
import { readMarkdownPlan } from './markdown-plan.ts';
import type { Plan } from './plan.ts';
import { statusOfField } from './status-words.ts';
import { taskItems } from './task-objects.ts';
import { plainTitle } from './titles.ts';

/** A Markdown plan, with what its front matter adds if it has any. */
export async function readFrontMatterPlan(text: string): Promise<Plan> {
  const { data, body } = await readFrontMatter(text);
  const plan = readMarkdownPlan(body, statusOfField(asString(data.status) ?? ''));
  const title = plainTitle(asString(data.title ?? data.name) ?? '') || plan.title;
  const { status, items, skipped } = plan;

  // Cursor keeps the todos up to date. Boxes in the body repeat them or are criteria.
  const todos = taskItems(data);
  if (todos.length > 0) return { title, status, items: todos };

  // Backlog.md and its like keep one task a file. It is an item when its boxes do not already say the same.
  const isTaskFile = 'status' in data && (items.length === 0 || 'id' in data);
  const boxesAgree = items.length > 0 && (status === 'open' || items.every((item) => item.status === status));
  if (skipped || !isTaskFile || boxesAgree || !title || !status) return { ...plan, title };
  const parts = items.map((item) => ({ ...item, depth: item.depth + 1 }));
  return { title, status, items: [{ title, status, line: 1, depth: 0 }, ...parts] };
}
