import { join } from 'node:path';
import type { Ignore } from 'ignore';
import { realPathInProject } from '../disk/real-path.ts';
import { isNotUtf8, notUtf8, readTextFile } from '../disk/text-file.ts';
import type { Problems } from '../runtime/problems.ts';

export const DEPENDENCY_FOLDERS = [
  '.git',
  'node_modules',
  'bower_components',
  '.venv',
  'venv',
  'site-packages',
  '__pycache__',
  '.tox',
  '.next',
  '.nuxt',
  '.gradle',
  '.terraform',
  'Pods',
];
/** Build output, except below a folder of documents: docs/build/ is about the build. */
const OUTPUT_FOLDERS = ['build', 'dist', 'out', 'target', 'coverage', 'vendor', '_build'];
const AMONG_DOCUMENTS = /^\.?(?:docs?|specs?|openspec|plans|planning)$/;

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

function isGenerated(names: string[]): boolean {
  const output = names.findIndex((name) => OUTPUT_FOLDERS.includes(name));
  if (output !== -1 && !names.slice(0, output).some((name) => AMONG_DOCUMENTS.test(name))) return true;
  return names.some((name) => DEPENDENCY_FOLDERS.includes(name));
}

async function readGitignore(root: string, problems: Problems): Promise<Ignore | undefined> {
  const path = join(root, '.gitignore');
  if (realPathInProject(root, path) === undefined) return undefined;
  const file = readTextFile(path);
  if (isNotUtf8(file)) problems.add(`${notUtf8('.gitignore')} The folders that it lists are searched for documents.`);
  if ('skipped' in file) return undefined;
  const { default: ignore } = await import('ignore');
  // Without this option, a folder named `...` makes `ignores` throw.
  return ignore({ allowRelativePaths: true }).add(file.text);
}
