import type { ProjectStore } from '../store/project-store.ts';
import { groupBy } from '../text/groups.ts';

export interface GuardFirings {
  guard: string;
  count: number;
  lastAt: number;
}

/** How often each guard has refused a call in these projects. The busiest comes first. */
export function guardFirings(projects: ProjectStore[]): GuardFirings[] {
  const byGuard = groupBy(
    projects.flatMap((project) => project.firings()),
    ({ guard }) => guard,
  );
  return [...byGuard]
    .map(([guard, firings]) => ({ guard, count: firings.length, lastAt: Math.max(...firings.map(({ at }) => at)) }))
    .sort((a, b) => b.count - a.count || b.lastAt - a.lastAt);
}
