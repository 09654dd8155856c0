// Not every write is work: an agent also keeps notes in temporary folders, and clears out what tools generate.
import type { FileState } from '../record/files.ts';
import { isGenerated } from '../text/generated.ts';
import { nameOf, pathWithin } from '../text/paths.ts';
import type { Situation } from './situation.ts';
import { changedFiles } from './work.ts';

/** The system's own, on Linux, macOS and Windows. */
const TEMPORARY =
  /^(?:(?:\/private)?(?:\/var)?\/tmp|(?:\/private)?\/var\/folders|\/dev\/shm|.*\/(?:AppData\/Local|Windows)\/Temp)(?=\/|$)/i;
const DISPOSABLE_NAME = /^\.?(?:te?mp|(?:\w+[_-])?cache)$/i;

/** A log or a backup. */
export function isByproduct(path: string): boolean {
  return /\.(?:log|bak|orig)$/.test(path);
}

/** The changed files without the scratch, the latest last. */
export function workedFiles(situation: Pick<Situation, 'state' | 'root' | 'home' | 'formerRoot'>): FileState[] {
  const { state, root, home, formerRoot } = situation;
  // A project or a second work tree may itself lie in a temporary folder.
  const used = [...state.actions.filter(({ action }) => action === 'commit'), ...state.checks].map(
    ({ folder }) => folder,
  );
  const workFolders = [...new Set([home, formerRoot, ...used])].flatMap((folder) =>
    folder && TEMPORARY.exec(folder)?.[0] !== folder ? folder : [],
  );
  const isScratch = ({ path, change }: FileState): boolean => {
    if (isByproduct(path)) return true;
    const inside = pathWithin(root, path);
    const name = nameOf(path);
    const mayBeFolder = !name.includes('.', 1);
    if (change === 'deleted' && mayBeFolder && (DISPOSABLE_NAME.test(name) || isGenerated((inside ?? name).split('/'))))
      return true;
    return !inside && TEMPORARY.test(path) && !workFolders.some((folder) => pathWithin(folder, path));
  };
  return changedFiles(situation).filter((file) => !isScratch(file));
}
