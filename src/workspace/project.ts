import { hashOf } from '../store/hash.ts';
import { mainRootOf, rootAt } from './roots.ts';

export interface Project {
  /** The same for every work tree of one repository. */
  id: string;
  /** The real path of this work tree. */
  root: string;
  /** The real path of the repository's main work tree. */
  mainRoot: string;
}

export function projectAt(folder: string): Project {
  const root = rootAt(folder);
  const mainRoot = mainRootOf(root);
  return { id: hashOf(mainRoot), root, mainRoot };
}
