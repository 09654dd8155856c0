// Not every write is work: an agent also keeps notes in temporary folders, and clears out what tools generate.
import type { FileState } from '../record/files.ts';
import { isGenerated } from '../text/generated.ts';
import { nameOf, pathWithin } from '../text/paths.ts';
import type { Situation } from './situation.ts';
import { changedFiles } from './work.ts';

/** The system's own, on Linux, macOS and Windows. */
const TEMPORARY =
  /^(?:(?:\/private)?(?:\/var)?\/tmp|(?:\/private)?\/var\/folders|\/dev\/shm|.*\/(?:AppData\/Local|Windows)\/Temp)(?=\/|$)/i;
/** Where hosts put an output that is too long to show. */
const SAVED_OUTPUT = /\/tool[-_](?:results|outputs?)\//;
const DISPOSABLE_NAME = /^\.?(?:te?mp|(?:\w+[_-])?cache)$/i;

/** A log, a backup, or a file that Qwen Code keeps for itself inside the project. */
export function isByproduct(path: string): boolean {
  return /\.(?:log|bak|orig)$|\/\.qwen\/tmp\//.test(path);
}

export type Places = Pick<Situation, 'state' | 'root' | 'formerRoot'> & Partial<Pick<Situation, 'home'>>;

export function scratchTest({ state, root, home, formerRoot }: Places): (file: FileState) => boolean {
  // A project or a second work tree may itself lie in a temporary folder.
  const used = [...state.actions.filter(({ action }) => action === 'commit'), ...state.checks].map(
    ({ folder }) => folder,
  );
  const workFolders = [...new Set([home, formerRoot, ...used])].flatMap((folder) =>
    folder && TEMPORARY.exec(folder)?.[0] !== folder ? folder : [],
  );
  return ({ path, change }) => {
    if (isByproduct(path)) return true;
    const inside = pathWithin(root, path);
    const name = nameOf(path);
    const mayBeFolder = !name.includes('.', 1);
    if (change === 'deleted' && mayBeFolder && (DISPOSABLE_NAME.test(name) || isGenerated((inside ?? name).split('/'))))
      return true;
    if (!inside && SAVED_OUTPUT.test(path)) return true;
    return !inside && TEMPORARY.test(path) && !workFolders.some((folder) => pathWithin(folder, path));
  };
}

/** The changed files without the scratch, the latest last. */
export function workedFiles(situation: Places): FileState[] {
  const isScratch = scratchTest(situation);
  return changedFiles(situation).filter((file) => !isScratch(file));
}
