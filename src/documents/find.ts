import { existsSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import type { Config } from '../config/config.ts';
import { fileStats, listFolder } from '../disk/files.ts';
import { ignoresCase } from '../disk/letter-case.ts';
import { realPathInProject } from '../disk/real-path.ts';
import type { Problems } from '../runtime/problems.ts';
import { DEPENDENCY_FOLDERS } from '../text/generated.ts';
import { resolvePath } from '../text/paths.ts';
import { classifyDocument } from './classify.ts';
import { patternsOf, spellingOnDisk, splitGlob } from './globs.ts';
import type { IsIgnoredFolder } from './ignored-folders.ts';
import { ignoredFolders } from './ignored-folders.ts';
import type { KeyDocument } from './key-document.ts';
import { DOCUMENT_FOLDERS, isMarkdown, MIXED_FOLDERS, roleOf } from './places.ts';

const MAX_DOCUMENTS = 100;
/** The most files that one search opens. */
const MAX_CANDIDATES = 300;
const USUAL_DEPTH = 4;
const CONFIGURED_DEPTH = 8;
/** One pattern for all of them. fast-glob would expand braces, and compile a pattern for each name. */
const DEPENDENCIES = `**/@(${DEPENDENCY_FOLDERS.join('|')})/**`;

/** The project being searched. The helpers below take and return paths relative to its `root`. */
interface Search {
  root: string;
  isIgnored: IsIgnoredFolder;
}

/** The documents in the usual places and the configured ones. Over the limit, the root's and the configured ones stay. */
export async function findDocuments(
  root: string,
  documents: Config['documents'],
  problems: Problems,
): Promise<KeyDocument[]> {
  const search: Search = { root, isIgnored: ignoredFolders(root, problems) };
  const mixed = await filesInMixedFolders(search);
  const named = mixed.filter((path) => roleOf(path) !== 'other');
  const configured = await Promise.all(documents.include.map((glob) => filesMatching(search, glob)));
  const wanted = new Set([
    ...named.filter((path) => !path.includes('/')),
    ...configured.flat(),
    ...named,
    ...(await filesInDocumentFolders(search)),
  ]);

  const found: KeyDocument[] = [];
  // The other files of a mixed folder count only if their front matter says so.
  for (const path of [...new Set([...wanted, ...mixed])].slice(0, MAX_CANDIDATES)) {
    const document = await classifyDocument(root, resolvePath(root, `./${path}`), documents, search.isIgnored);
    if (document && (document.configured || wanted.has(path))) found.push(document);
    if (found.length === MAX_DOCUMENTS) break;
  }
  return found;
}

async function filesInMixedFolders(search: Search): Promise<string[]> {
  const paths: string[] = [];
  for (const folder of MIXED_FOLDERS) {
    if (await maySearch(search, folder)) paths.push(...entriesOf(search, folder).filter(roleOf));
  }
  return paths;
}

async function filesInDocumentFolders(search: Search): Promise<string[]> {
  const paths: string[] = [];
  for (const folder of DOCUMENT_FOLDERS) {
    if (!(await maySearch(search, folder))) continue;
    const files = await walk(search, folder, ['**'], USUAL_DEPTH, [DEPENDENCIES]);
    const current = files.filter((path) => isMarkdown(path) && !path.includes('/archive/'));
    // Plans are numbered or dated, so the last names are the ones to keep.
    paths.push(...current.reverse().slice(0, MAX_DOCUMENTS / 2));
  }
  return paths;
}

async function filesMatching(search: Search, glob: string): Promise<string[]> {
  const { base: typed, below } = splitGlob(glob);
  const base = spellingOnDisk(search.root, typed);
  if (!(await maySearch(search, base))) return [];
  if (!statSync(posix.join(search.root, base)).isDirectory()) return below === '' ? [base] : [];
  // fast-glob cannot read .gitignore, so it is told which of the top folders to leave out.
  const skipped = [DEPENDENCIES];
  for (const folder of entriesOf(search, base)) {
    if (!fileStats(posix.join(search.root, folder)) && (await search.isIgnored(folder)))
      skipped.push(...patternsOf(posix.basename(folder)));
  }
  const forms = new Set(['NFC', 'NFD'].map((form) => below.normalize(form) || '**'));
  return walk(search, base, [...forms].flatMap(patternsOf), CONFIGURED_DEPTH, skipped);
}

/** True for a path that exists, stays in the project once links are followed, and is not an ignored folder. */
async function maySearch({ root, isIgnored }: Search, path: string): Promise<boolean> {
  const absolute = posix.join(root, path);
  const real = existsSync(absolute) ? realPathInProject(root, absolute) : undefined;
  if (real === undefined || path.split('/').includes('..')) return false;
  // On macOS and Windows `specs` also opens `Specs`, whose files would then be known under two names.
  if (real !== path && real.toLowerCase() === path.toLowerCase()) return false;
  return !statSync(absolute).isDirectory() || !(await isIgnored(real));
}

function entriesOf({ root }: Search, folder: string): string[] {
  return listFolder(posix.join(root, folder)).map((name) => posix.join(folder, name));
}

/** The files that match `patterns` below `folder`, sorted. A link counts as a file and is not followed, so a loop does no harm. */
async function walk(
  { root }: Search,
  folder: string,
  patterns: string[],
  deep: number,
  ignore: string[],
): Promise<string[]> {
  const { default: fastGlob } = await import('fast-glob');
  // The folder goes in `cwd`, because brackets in its name would have a meaning in a pattern.
  const cwd = posix.join(root, folder);
  // Braces can spell `..` or the name of a link, and fast-glob would start its walk there.
  const safe = fastGlob
    .generateTasks(patterns)
    .filter(({ base }) => realPathInProject(root, resolvePath(cwd, base)) !== undefined)
    .flatMap(({ positive }) => positive)
    .filter((pattern) => !pattern.startsWith('/') && !pattern.split('/').includes('..'));
  return fastGlob
    .sync(safe, {
      cwd,
      deep,
      dot: true,
      caseSensitiveMatch: !ignoresCase(root),
      ignore,
      followSymbolicLinks: false,
      // `onlyFiles` would drop links to files too.
      onlyFiles: false,
      markDirectories: true,
      suppressErrors: true,
    })
    .filter((path) => !path.endsWith('/'))
    .map((path) => posix.join(folder, path))
    .sort();
}
