import { projectAt } from '../disk/project.ts';
import { expandHome, realPathOf } from '../disk/real-path.ts';
import { pathWithin } from '../text/paths.ts';

/** The entries that name no project, or a folder that holds `folder` or its repository's main work tree. */
export function applyingIn<Entry extends { project?: string }>(folder: string, entries: Entry[]): Entry[] {
  const places = [realPathOf(folder), projectAt(folder).mainRoot];
  return entries.filter(({ project }) => {
    if (project === undefined) return true;
    const scope = realPathOf(expandHome(project));
    return places.some((place) => place === scope || pathWithin(scope, place) !== undefined);
  });
}
