import { MAX_TEXT_BYTES, plainLines } from '../../disk/text-file.ts';
import type { Plan } from './plan.ts';

/** A document that is no plan has no items. Throws a `Failure` only for JSON that does not parse. */
export async function readPlan(path: string, text: string): Promise<Plan> {
  if (text.length > MAX_TEXT_BYTES) return { items: [], skipped: 'too large' };
  // Editors and pasting put no-break spaces inside boxes and after bullets.
  const clean = plainLines(text).replace(/[\u00a0\u202f\u3000]/g, ' ');
  // These imports keep jsonc-parser and markdown-it out of a hook that reads no plan of their format.
  if (/\.(?:json[cl]?|ndjson)$/i.test(path)) return (await import('./json-plan.ts')).readJsonPlan(path, clean);
  return (await import('./front-matter-plan.ts')).readFrontMatterPlan(clean);
}
