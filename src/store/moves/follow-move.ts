import { identityOf } from '../../disk/folder-identity.ts';
import type { Project } from '../../disk/project.ts';
import type { Store } from '../store.ts';
import { leaveIfUnwritable, placeFile } from './places.ts';

/** Brings the project's data to it if its folder was moved. True if the store knew the folder at this path already. */
export async function followMove(store: Store, project: Project): Promise<boolean> {
  const [place, identity] = [placeFile(store, project.id).read(), identityOf(project.mainRoot)];
  if (!identity || (place?.marks.includes(identity.mark) && place.clonedAt === identity.clonedAt)) return true;
  const { settle } = await import('./settle.ts');
  await settle(store, project, identity).catch(leaveIfUnwritable);
  return false;
}
