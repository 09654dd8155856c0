import { join } from 'node:path';
import { realPathInProject } from '../disk/real-path.ts';
import { readTextFile } from '../disk/text-file.ts';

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
/** Ordinary words, which among documents are only subjects: docs/build/ is about the build. */
const OUTPUT_FOLDERS = ['build', 'dist', 'out', 'target', 'coverage', 'vendor', '_build'];
const AMONG_DOCUMENTS = /^\.?(?:docs?|specs?|openspec|plans|planning)$/;

/** Takes a folder relative to the project. */
export type IsIgnoredFolder = (folder: string) => Promise<boolean>;

/** Dependencies, build output, and folders in the root's .gitignore. A single ignored file, such as a private plan, still counts. */
export function ignoredFolders(root: string): IsIgnoredFolder {
  let rules: string[] | undefined;
  return async (folder) => {
    if (folder === '') return false;
    if (isGenerated(folder.split('/'))) return true;
    rules ??= gitignoreRules(root);
    return isGitIgnored(rules, `${folder}/`);
  };
}

function isGenerated(names: string[]): boolean {
  const output = names.findIndex((name) => OUTPUT_FOLDERS.includes(name));
  if (output !== -1 && !names.slice(0, output).some((name) => AMONG_DOCUMENTS.test(name))) return true;
  return names.some((name) => DEPENDENCY_FOLDERS.includes(name));
}

function gitignoreRules(root: string): string[] {
  const path = join(root, '.gitignore');
  const file = realPathInProject(root, path) === undefined ? undefined : readTextFile(path);
  return file && 'text' in file ? file.text.split('\n').filter((line) => /^[^#\s]/.test(line)) : [];
}

async function isGitIgnored(rules: string[], folder: string): Promise<boolean> {
  // A rule can match only if its plain words are in the path. Mostly none can, and the matcher need not be loaded.
  const lower = folder.toLowerCase();
  const wordsOf = (rule: string): string[] =>
    rule
      .toLowerCase()
      .replace(/\[.*\]/, '*')
      .match(/\w+/g) ?? [];
  const possible = rules.filter((rule) => wordsOf(rule).every((word) => lower.includes(word)));
  if (possible.length === 0) return false;
  const { default: ignore } = await import('ignore');
  // Otherwise a folder named `...` makes it throw.
  return ignore({ allowRelativePaths: true }).add(possible).ignores(folder);
}
