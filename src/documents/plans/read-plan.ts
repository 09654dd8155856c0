import { MAX_TEXT_BYTES, plainLines } from '../../disk/text-file.ts';
import type { Plan } from './plan.ts';

/** A document that is no plan has no items. Throws a `Failure` only for JSON that does not parse. */
export async function readPlan(path: string, text: string): Promise<Plan> {
  if (text.length > MAX_TEXT_BYTES) return { items: [], skipped: 'too large' };
  // Editors and pasting put no-break spaces inside boxes and after bullets.
  const clean = plainLines(text).replace(/[\u00a0\u202f\u3000]/g, ' ');
  if (/\.(?:jsonl|ndjson)$/i.test(path)) return (await import('./json-plan.ts')).readJsonLinesPlan(path, clean);
  if (/\.jsonc?$/i.test(path)) return (await import('./json-plan.ts')).readJsonPlan(path, clean);
  if (/^\s*---/.test(clean)) return (await import('./front-matter-plan.ts')).readFrontMatterPlan(clean);
  return (await import('./markdown-plan.ts')).readMarkdownPlan(clean, undefined);
}
