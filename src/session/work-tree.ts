import { pathWithin, resolvePath } from '../text/paths.ts';
import { type Project, projectAt } from '../workspace/project.ts';
import { realPathOf } from '../workspace/roots.ts';

/**
 * The project's work tree that holds `folder`, spelled as `folder` is, since a transcript's paths may lead through
 * a link. For a folder outside the project, the work tree in which the session began.
 */
export function workTreeOf(project: Project, folder: string | undefined): string {
  const here = folder === undefined ? undefined : projectAt(folder);
  if (!folder || !here) return project.root;
  const root = here.id === project.id ? here.root : project.root;
  const [real, spelled] = [realPathOf(folder), resolvePath('', folder)];
  if (real === root) return spelled;
  const below = pathWithin(root, real);
  return below && spelled.endsWith(`/${below}`) ? spelled.slice(0, -below.length - 1) : root;
}
