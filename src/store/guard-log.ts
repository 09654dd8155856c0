// One file for each refusal, so that hooks running at once lose no count.
import * as v from 'valibot';
import { hashOf } from '../text/hash.ts';
import { namesIn, StoredFile } from './files.ts';
import { projectsFolder } from './layout.ts';

export const FiringSchema = v.object({ guard: v.string(), at: v.number() });
type Firing = v.InferOutput<typeof FiringSchema>;

export interface GuardFirings {
  guard: string;
  count: number;
  lastAt: number;
}

function firingFile(projectId: string, name: string): StoredFile<Firing> {
  return new StoredFile(projectsFolder(projectId, 'firings', name), FiringSchema, 'durable');
}

/** Twin hooks give the same `call`, and are counted once. */
export function noteFiring(projectId: string, guard: string, call: string): void {
  firingFile(projectId, `${hashOf(`${guard}\n${call}`)}.json`).write({ guard, at: Date.now() });
}

/** How often each guard has refused a call, in one project or in all. The busiest comes first. */
export function guardFirings(projectId?: string): GuardFirings[] {
  const firings = (projectId ? [projectId] : namesIn(projectsFolder())).flatMap((id) =>
    namesIn(projectsFolder(id, 'firings')).flatMap((name) => firingFile(id, name).read() ?? []),
  );
  const totals = new Map<string, GuardFirings>();
  for (const { guard, at } of firings) {
    const { count = 0, lastAt = 0 } = totals.get(guard) ?? {};
    totals.set(guard, { guard, count: count + 1, lastAt: Math.max(lastAt, at) });
  }
  return [...totals.values()].sort((a, b) => b.count - a.count || b.lastAt - a.lastAt);
}
