import { join } from 'node:path';
import type { Ignore } from 'ignore';
import { realPathInProject } from '../disk/real-path.ts';
import { isNotUtf8, notUtf8, readTextFile } from '../disk/text-file.ts';
import type { Problems } from '../runtime/problems.ts';
import { isGenerated } from '../text/generated.ts';
import { remembering } from '../text/groups.ts';

/** Takes a folder relative to the project. */
export type IsIgnoredFolder = (folder: string) => Promise<boolean>;

/** Dependencies, build output, and folders in the root's .gitignore. A single ignored file, such as a private plan, still counts. */
export function ignoredFolders(root: string, problems: Problems): IsIgnoredFolder {
  let gitignore: Promise<Ignore | undefined> | undefined;
  return async (folder) => {
    if (folder === '') return false;
    if (isGenerated(folder.split('/'))) return true;
    gitignore ??= readGitignore(root, problems);
    return (await gitignore)?.ignores(`${folder}/`) ?? false;
  };
}

async function readGitignore(root: string, problems: Problems): Promise<Ignore | undefined> {
  const path = join(root, '.gitignore');
  if (realPathInProject(root, path) === undefined) return undefined;
  const file = readTextFile(path);
  if (isNotUtf8(file)) problems.add(`${notUtf8('.gitignore')} The folders that it lists are searched for documents.`);
  if ('skipped' in file) return undefined;
  return rulesIn(file.text);
}

/** One hook searches several times, and each rule is compiled on first use. */
const rulesIn = remembering(async (text) => {
  const { default: ignore } = await import('ignore');
  // Without this option, a folder named `...` makes `ignores` throw.
  return ignore({ allowRelativePaths: true }).add(text);
});
